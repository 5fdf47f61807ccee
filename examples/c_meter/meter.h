/* All that a C application sees of tinylimb. */
#ifndef METER_H
#define METER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Encrypts one reading for each field of the layout. Returns 0, or the number of a tinylimb::status. */
uint8_t meter_encrypt(uint32_t round, uint32_t meter, const int32_t* readings, size_t count);

/* The message, which the next meter_encrypt overwrites. */
const uint8_t* meter_message(void);
size_t meter_message_size(void);

/* The application defines these. The first two work on slot 0 or 1 of the seed record, and return 0 if they
 * fail. */
uint8_t meter_read_seed(uint8_t slot, uint8_t* out, size_t size);
uint8_t meter_write_seed(uint8_t slot, const uint8_t* in, size_t size);
void meter_kick_watchdog(void);

#ifdef __cplusplus
}
#endif

#endif
