// The board's side of the conversation. hardware/virtual.py is its twin, and the same tests run against both.
#pragma once
#include <stdint.h>

namespace link {
void begin();
void poll(uint32_t now);
}  // namespace link
