#include "uart.h"

#include <avr/interrupt.h>

namespace uart {

// Rings of 256, so that an index wraps by itself.
volatile uint8_t received[256];
volatile uint8_t receivedEnd;
static uint8_t receivedStart;
static volatile uint8_t unsent[256];
static volatile uint8_t unsentStart, unsentEnd;

void begin() {
  UCSR0A = _BV(U2X0);
  UBRR0 = 16;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

bool read(uint8_t &byte) {
  if (receivedStart == receivedEnd) return false;
  byte = received[receivedStart++];
  return true;
}

uint8_t room() { return unsentStart - unsentEnd - 1; }

void write(uint8_t byte) {
  unsent[unsentEnd] = byte;
  unsentEnd++;
  UCSR0B |= _BV(UDRIE0);
}

ISR(USART_RX_vect) { drain(); }

ISR(USART_UDRE_vect) {
  if (unsentStart == unsentEnd) {
    UCSR0B &= ~_BV(UDRIE0);
  } else {
    UDR0 = unsent[unsentStart++];
  }
}

}  // namespace uart
