// The instructions that differ in the large model, where an address of code has 20 bits.
#ifdef __MSP430X_LARGE__
#define CALL calla
#define RETURN reta
#define BRANCH bra
#define MOV_POINTER mova
#else
#define CALL call
#define RETURN ret
#define BRANCH br
#define MOV_POINTER mov
#endif
