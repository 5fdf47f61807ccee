// What the chip has: from the user's settings, or else from the device header. See docs/ports/msp430.md.
#pragma once

#ifdef __MSP430X_LARGE__
#define TINYLIMB_MSP430_LARGE_MODEL 1
#ifndef TINYLIMB_MSP430_FAR_TABLES
#define TINYLIMB_MSP430_FAR_TABLES
#endif
#else
#define TINYLIMB_MSP430_LARGE_MODEL 0
#endif

#if !defined(TINYLIMB_MSP430_MULTIPLIER) && __has_include(<msp430.h>)
#include <msp430.h>
#define TINYLIMB_MSP430_FROM_HEADER
#endif

// The device header's account, if one has been read. Every one of them describes a watchdog.
#if defined(__MSP430_HAS_MPY32__)
#define TINYLIMB_MSP430_HEADER_MULTIPLIER 32
#elif defined(__MSP430_HAS_MPY__)
#define TINYLIMB_MSP430_HEADER_MULTIPLIER 16
#elif defined(WDTPW)
#define TINYLIMB_MSP430_HEADER_MULTIPLIER 0
#endif

#if defined(__MSP430_BASEADDRESS_MPY32__)
#define TINYLIMB_MSP430_HEADER_ADDRESS __MSP430_BASEADDRESS_MPY32__
#elif defined(__MSP430_HAS_MPY32__) || defined(__MSP430_HAS_MPY__)
#define TINYLIMB_MSP430_HEADER_ADDRESS 0x130
#endif

#if defined(__MSP430_HAS_MSP430X_CPU__) || defined(__MSP430_HAS_MSP430XV2_CPU__)
#define TINYLIMB_MSP430_HEADER_CPUX 1
#elif defined(WDTPW)
#define TINYLIMB_MSP430_HEADER_CPUX 0
#endif

// Settings never mix with the header, so that all files of a program agree whether or not they include it.
#if defined(TINYLIMB_MSP430_FROM_HEADER) && defined(TINYLIMB_MSP430_HEADER_MULTIPLIER)
#ifdef __MSP430_HAS_ESP430E__  // on FE42x parts the metering processor takes the multiplier
#define TINYLIMB_MSP430_MULTIPLIER 0
#else
#define TINYLIMB_MSP430_MULTIPLIER TINYLIMB_MSP430_HEADER_MULTIPLIER
#endif
#if !defined(TINYLIMB_MSP430_MULTIPLIER_ADDRESS) && defined(TINYLIMB_MSP430_HEADER_ADDRESS)
#define TINYLIMB_MSP430_MULTIPLIER_ADDRESS TINYLIMB_MSP430_HEADER_ADDRESS
#endif
#if !defined(TINYLIMB_MSP430_CACHE) && (defined(__MSP430_HAS_FLASH__) || defined(__MSP430_HAS_FLASH2__))
#define TINYLIMB_MSP430_CACHE 0
#elif !defined(TINYLIMB_MSP430_CACHE) && defined(__MSP430_HAS_FRAM__)
#define TINYLIMB_MSP430_CACHE 1
#endif
#ifndef TINYLIMB_MSP430_CPUX
#define TINYLIMB_MSP430_CPUX TINYLIMB_MSP430_HEADER_CPUX
#endif
#endif

#ifndef TINYLIMB_MSP430_MULTIPLIER
#error "tinylimb: put <msp430.h> on the include path, or define TINYLIMB_MSP430_MULTIPLIER as 0, 16 or 32"
#define TINYLIMB_MSP430_MULTIPLIER 0  // so that this is the only error
#elif TINYLIMB_MSP430_MULTIPLIER != 0 && TINYLIMB_MSP430_MULTIPLIER != 16 && TINYLIMB_MSP430_MULTIPLIER != 32
#error "tinylimb: TINYLIMB_MSP430_MULTIPLIER must be 0, 16 or 32"
#endif

#ifndef TINYLIMB_MSP430_MULTIPLIER_ADDRESS
#define TINYLIMB_MSP430_MULTIPLIER_ADDRESS (TINYLIMB_MSP430_MULTIPLIER == 32 ? 0x4c0 : 0x130)
#endif

// FRAM parts have a cache, and none of them has a multiplier at 0x130.
#ifndef TINYLIMB_MSP430_CACHE
#define TINYLIMB_MSP430_CACHE \
  (TINYLIMB_MSP430_MULTIPLIER != 16 || TINYLIMB_MSP430_MULTIPLIER_ADDRESS != 0x130)
#endif

// Never from __MSP430X__, which GCC defines for any chip that it was not told about.
#if !defined(TINYLIMB_MSP430_CPUX) && defined(TINYLIMB_MSP430_FAR_TABLES)
#define TINYLIMB_MSP430_CPUX 1
#elif !defined(TINYLIMB_MSP430_CPUX)
#define TINYLIMB_MSP430_CPUX 0
#elif TINYLIMB_MSP430_CPUX != 0 && TINYLIMB_MSP430_CPUX != 1
#error "tinylimb: TINYLIMB_MSP430_CPUX must be 0 or 1"
#elif TINYLIMB_MSP430_CPUX == 0 && defined(TINYLIMB_MSP430_FAR_TABLES)
#error "tinylimb: this chip has no 20-bit CPU, which TINYLIMB_MSP430_FAR_TABLES and -mlarge need"
#endif

#if defined(TINYLIMB_MSP430_HEADER_CPUX) && TINYLIMB_MSP430_CPUX > TINYLIMB_MSP430_HEADER_CPUX
#error "tinylimb: the device header says that this chip has no 20-bit CPU"
#endif

#ifndef TINYLIMB_MSP430_SUMEXT_MARGIN
#define TINYLIMB_MSP430_SUMEXT_MARGIN 1
#elif TINYLIMB_MSP430_SUMEXT_MARGIN != 0 && TINYLIMB_MSP430_SUMEXT_MARGIN != 1
#error "tinylimb: TINYLIMB_MSP430_SUMEXT_MARGIN must be 0 or 1"
#endif

#if defined(TINYLIMB_MSP430_HEADER_MULTIPLIER) && TINYLIMB_MSP430_MULTIPLIER != 0
#if TINYLIMB_MSP430_MULTIPLIER > TINYLIMB_MSP430_HEADER_MULTIPLIER
#error "tinylimb: the device header says that this chip lacks the multiplier of TINYLIMB_MSP430_MULTIPLIER"
#elif TINYLIMB_MSP430_MULTIPLIER_ADDRESS != TINYLIMB_MSP430_HEADER_ADDRESS
#error "tinylimb: the device header puts the multiplier elsewhere: set TINYLIMB_MSP430_MULTIPLIER_ADDRESS"
#endif
#endif

#ifdef TINYLIMB_MSP430_MULTIPLIER_UNSHARED
#define TINYLIMB_MSP430_MASKS_INTERRUPTS 0
#else
#define TINYLIMB_MSP430_MASKS_INTERRUPTS 1
#endif
