// Turns four looks into what each strip should hold now: rhythm, current cap and colour order.
#pragma once
#include <stdint.h>

namespace lamps {

const uint8_t COUNT = 4;

// Both are laid out as on the wire.
struct Look {
  uint8_t rgb[3];
  uint16_t rhythm;
};

struct Layout {
  uint16_t maxMilliamps;
  char order[4];
  uint8_t output[COUNT];
  uint8_t leds[COUNT];
};

void begin(uint32_t now);
bool setUp(const Layout &layout);
void show(const Look *looks, uint32_t now);
void showNoLink(uint32_t now);
// Writes at most one strip, so that buttons and bytes are seen to in between. True if it wrote one.
bool poll(uint32_t now);

}  // namespace lamps
