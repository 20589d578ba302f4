#include "clock.h"

#include <avr/interrupt.h>

// Its only job is to end the main loop's sleep.
EMPTY_INTERRUPT(TIMER2_COMPA_vect)

namespace clock {

static const uint16_t TICKS_PER_MS = F_CPU / 64 / 1000;
static uint32_t ms __attribute__((section(".noinit")));
static uint16_t counted;

void begin() {
  TIMSK0 = 0;  // The Arduino core's own tick.
  TCCR1A = 0;
  TCCR1B = _BV(CS11) | _BV(CS10);
  counted = TCNT1;
  TCCR2A = _BV(WGM21);
  TCCR2B = _BV(CS22);
  OCR2A = TICKS_PER_MS - 1;
  TIMSK2 = _BV(OCIE2A);
}

uint32_t now() {
  while (uint16_t(TCNT1 - counted) >= TICKS_PER_MS) {
    counted += TICKS_PER_MS;
    ms++;
  }
  return ms;
}

void zero() { ms = 0; }

}  // namespace clock
