// The serial port at 115200 baud. Unlike Arduino's Serial, it can be drained while interrupts are off: the chip holds
// three bytes, and some fifty arrive while a long strip is written.
#pragma once
#include <avr/io.h>
#include <stdint.h>

namespace uart {

extern volatile uint8_t received[256];
extern volatile uint8_t receivedEnd;

void begin();
bool read(uint8_t &byte);
uint8_t room();
// The caller checks room() first.
void write(uint8_t byte);

// Call with interrupts off. An overflow only garbles frames, which their CRC then refuses.
inline __attribute__((always_inline)) void drain() {
  if (UCSR0A & _BV(RXC0)) received[receivedEnd++] = UDR0;
}

}  // namespace uart
