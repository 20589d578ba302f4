#include "buttons.h"

#include <avr/eeprom.h>
#include <avr/io.h>
#include <string.h>

#include "clock.h"
#include "frames.h"

namespace buttons {

static const uint8_t COUNT = 6, DROP = 5, PINS = _BV(COUNT) - 1;
static const uint8_t CAPACITY = 64;
static const uint16_t CLOSED_MS = 20, OPEN_MS = 50;
// A falling chip breaks the beam only briefly, and a handful of them is one drop.
static const uint16_t DROP_CLOSED_MS = 3, DROP_OPEN_MS = 500;
static const uint32_t MAGIC = 0xC4E1DEF1;
static uint16_t *const POWER_UPS_IN_EEPROM = nullptr;

// Opening the port resets the board, so the queue lives in memory that start-up leaves alone. It lies above the
// serial rings, out of reach of the bootloader's variables. A reset can come between any two instructions, so a press
// is written first and then counted, by a store of one byte.
static struct {
  uint32_t magic;
  uint16_t powerUp;
  volatile uint8_t start, end, held;
  uint8_t lost;
  struct {
    Press press;
    uint16_t check;
  } queue[CAPACITY];
} kept __attribute__((section(".noinit")));

static uint8_t closed;
static uint32_t changedAt[COUNT];

static uint16_t checkOf(const Press &press) { return frames::crc32(&press, sizeof press); }

static bool survived() {
  if (kept.magic != MAGIC || kept.powerUp != eeprom_read_word(POWER_UPS_IN_EEPROM)) return false;
  if (uint8_t(kept.end - kept.start) > CAPACITY) return false;
  for (uint8_t number = kept.start; number != kept.end; number++) {
    const auto &slot = kept.queue[number % CAPACITY];
    if (slot.press.id.number != number || slot.check != checkOf(slot.press)) return false;
  }
  return true;
}

void begin() {
  PORTC |= PINS;
  if (!survived()) {
    kept.powerUp = eeprom_read_word(POWER_UPS_IN_EEPROM) + 1;
    eeprom_update_word(POWER_UPS_IN_EEPROM, kept.powerUp);
    kept.start = kept.end = kept.lost = 0;
    kept.held = PINS;  // A switch that is stuck, or a beam that is blocked, at power-up is no press.
    clock::zero();
    kept.magic = MAGIC;
  }
  closed = kept.held;
  for (uint32_t &at : changedAt) at = clock::now();
}

static void record(uint8_t button, uint32_t now) {
  const uint8_t number = kept.end;
  const bool fits = uint8_t(number - kept.start) < CAPACITY;
  if (fits) {
    auto &slot = kept.queue[number % CAPACITY];
    slot.press = {{kept.powerUp, number, now}, button};
    slot.check = checkOf(slot.press);
  } else if (kept.lost < 255) {
    kept.lost++;
  }
  asm volatile("" ::: "memory");
  kept.held |= _BV(button);
  kept.end = number + fits;
}

void poll(uint32_t now) {
  const uint8_t sample = ~PINC & PINS;
  const uint8_t changed = sample ^ closed;
  closed = sample;
  if (!changed && closed == kept.held) return;
  for (uint8_t button = 0; button < COUNT; button++) {
    const uint8_t pin = _BV(button);
    if (changed & pin) changedAt[button] = now;
    const uint32_t steady = now - changedAt[button];
    if (closed & ~kept.held & pin) {
      if (steady >= (button == DROP ? DROP_CLOSED_MS : CLOSED_MS)) record(button, now);
    } else if (~closed & kept.held & pin) {
      if (steady >= (button == DROP ? DROP_OPEN_MS : OPEN_MS)) kept.held &= ~pin;
    }
  }
}

const Press *oldest() { return kept.start == kept.end ? nullptr : &kept.queue[kept.start % CAPACITY].press; }

bool forget(const void *id) {
  const Press *press = oldest();
  if (!press || memcmp(&press->id, id, sizeof(Id)) != 0) return false;
  kept.start++;
  if (!oldest()) kept.lost = 0;
  return true;
}

uint8_t lost() { return kept.lost; }

}  // namespace buttons
