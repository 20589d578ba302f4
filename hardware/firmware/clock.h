// Milliseconds that stay true while interrupts are off. Arduino's millis() loses time whenever a strip is written.
#pragma once
#include <stdint.h>

namespace clock {
void begin();
// Must be called at least four times a second. A reset pauses it; only zero() sets it back.
uint32_t now();
void zero();
}  // namespace clock
