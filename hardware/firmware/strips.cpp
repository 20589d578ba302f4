#include "strips.h"

#include <avr/io.h>
#include <util/atomic.h>

#include "uart.h"

namespace strips {

static const uint8_t FIRST_PIN = PD4;

// How many bytes of each strip may be lit.
static uint16_t extent[OUTPUTS];

void begin() {
  DDRD |= (_BV(OUTPUTS) - 1) << FIRST_PIN;
  // LEDs keep their colours through a reset of the board.
  for (uint16_t &bytes : extent) bytes = MAX_LEDS * sizeof(Run::led);
}

// Twenty cycles a bit: high for 5 (313 ns) for a zero and 12 (750 ns) for a one, which suits WS2812B and SK6812 alike.
static inline __attribute__((always_inline)) void send(uint8_t byte, uint8_t high, uint8_t low) {
  uint8_t bits = 8;
  asm volatile(
      "1: out %[port], %[high] \n"
      "   rjmp .+0             \n"
      "   nop                  \n"
      "   sbrs %[byte], 7      \n"
      "   out %[port], %[low]  \n"
      "   lsl %[byte]          \n"
      "   rjmp .+0             \n"
      "   rjmp .+0             \n"
      "   nop                  \n"
      "   out %[port], %[low]  \n"
      "   rjmp .+0             \n"
      "   rjmp .+0             \n"
      "   dec %[bits]          \n"
      "   brne 1b              \n"
      : [byte] "+&r"(byte), [bits] "+&r"(bits)
      : [port] "I"(_SFR_IO_ADDR(PORTD)), [high] "r"(high), [low] "r"(low));
  uart::drain();
}

void write(uint8_t output, const Run *runs, uint8_t count) {
  const uint8_t low = PORTD, high = low | _BV(FIRST_PIN + output);
  // Runs with no LEDs are left out beforehand: a pause of five microseconds can end the strip's frame.
  Run lit[OUTPUTS];
  Run *end = lit;
  uint16_t bytes = 0;
  for (; count--; runs++) {
    if (runs->leds) *end++ = *runs;
    bytes += runs->leds * runs->width;
  }
  // An LED ignores part of a colour, so the dark end is whole LEDs of either width: a multiple of twelve bytes.
  uint16_t dark = extent[output] > bytes ? (extent[output] + 11) / 12 * 12 - bytes : 0;
  extent[output] = bytes;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    for (const Run *run = lit; run != end; run++) {
      for (uint8_t led = run->leds; led; led--) {
        for (uint8_t i = 0; i < run->width; i++) send(run->led[i], high, low);
      }
    }
    while (dark--) send(0, high, low);
  }
}

}  // namespace strips
