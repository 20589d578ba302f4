// Debounced inputs, and the queue that keeps each press until the host has stored it.
#pragma once
#include <stdint.h>

namespace buttons {

// No two presses of one board share an id, and two boards would have to agree to the millisecond.
struct Id {
  uint16_t powerUp;
  uint8_t number;
  uint32_t at;
};

struct Press {
  Id id;
  uint8_t button;
};

void begin();
void poll(uint32_t now);
const Press *oldest();
// Drops the oldest press if it has this id.
bool forget(const void *id);
// Presses that found the queue full, since it was last empty.
uint8_t lost();

}  // namespace buttons
