/* The application, in C. Its board is the simulator's: docs/simulators.md has these registers. */
#include "meter.h"

#define REGISTER(address) (*(volatile uint8_t*)(address))
#define WATCHDOG REGISTER(0xfb)
#define STORAGE_ADDRESS REGISTER(0xfc)
#define STORAGE_DATA REGISTER(0xfd)
#define RADIO REGISTER(0xff)

uint8_t meter_read_seed(uint8_t slot, uint8_t* out, size_t size) {
  STORAGE_ADDRESS = slot == 0 ? 0 : (uint8_t)size;
  while (size-- != 0) *out++ = STORAGE_DATA;
  return 1;
}

uint8_t meter_write_seed(uint8_t slot, const uint8_t* in, size_t size) {
  STORAGE_ADDRESS = slot == 0 ? 0 : (uint8_t)size;
  while (size-- != 0) STORAGE_DATA = *in++;
  return 1;
}

void meter_kick_watchdog(void) { WATCHDOG = 0; }

int main(void) {
  const int32_t readings[] = {482, 230100}; /* in thousandths */
  const uint8_t outcome = meter_encrypt(17, 1, readings, sizeof readings / sizeof *readings);
  size_t i;
  for (i = 0; outcome == 0 && i < meter_message_size(); ++i) RADIO = meter_message()[i];
  return outcome;
}
