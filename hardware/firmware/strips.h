// WS2812 strips on D4 to D7. A lamp is one colour, so strips are written from runs and need no frame buffer.
#pragma once
#include <stdint.h>

namespace strips {

const uint8_t OUTPUTS = 4, MAX_LEDS = 144;

struct Run {
  uint8_t led[4];  // In the order of the wire.
  uint8_t width;
  uint8_t leds;
};

void begin();
// Anything that may still be lit beyond the runs is put out.
void write(uint8_t output, const Run *runs, uint8_t count);

}  // namespace strips
