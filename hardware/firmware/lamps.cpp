#include "lamps.h"

#include <string.h>

#include "clock.h"
#include "strips.h"

namespace lamps {

// The beat is fixed here, so no host can make a rhythm flash faster than 2.5 times a second.
static const uint8_t BEATS = 12, BEAT_MS = 200;
static const uint8_t FULL_CHANNEL_MA = 20, DARK_LED_MA = 1;
// Grey, so that it looks the same in every colour order.
static const Look NO_LINK = {{24, 24, 24}, 0x001};
static const uint8_t ALL_OUTPUTS = (1 << strips::OUTPUTS) - 1;

static Layout layout;
static bool linked;
static uint16_t scale;  // Of 256.
static uint8_t due;     // One bit an output.
static uint8_t turn;
static uint32_t writtenAt[strips::OUTPUTS];

// With no link, lamp n stands for the first LED of output n.
static struct {
  Look look;
  uint8_t beat;
  uint16_t beatAt;
} lamps[COUNT];

static void restart(uint8_t lamp, const Look &look, uint32_t now) {
  lamps[lamp] = {look, 0, uint16_t(now)};
  due = ALL_OUTPUTS;
}

// Reckoned with every lamp lit, so that one lamp's blinking does not make the others pulse.
static void fitCap() {
  uint32_t wanted = 0;
  uint16_t dark = 0;
  for (uint8_t lamp = 0; lamp < COUNT; lamp++) {
    const uint8_t *rgb = lamps[lamp].look.rgb;
    wanted += uint32_t(rgb[0] + rgb[1] + rgb[2]) * layout.leds[lamp];
    dark += layout.leds[lamp] * DARK_LED_MA;
  }
  const uint32_t spare = layout.maxMilliamps > dark ? layout.maxMilliamps - dark : 0;
  const uint32_t allowed = spare * 255 / FULL_CHANNEL_MA;
  scale = wanted <= allowed ? 256 : allowed * 256 / wanted;
}

void begin(uint32_t now) {
  strips::begin();
  for (uint32_t &at : writtenAt) at = now;
  showNoLink(now);
}

bool setUp(const Layout &next) {
  uint16_t length[strips::OUTPUTS] = {};
  for (uint8_t lamp = 0; lamp < COUNT; lamp++) {
    const uint8_t output = next.output[lamp];
    if (output >= strips::OUTPUTS || (length[output] += next.leds[lamp]) > strips::MAX_LEDS) return false;
  }
  for (uint8_t i = 0; i < 4; i++) {
    const char letter = next.order[i];
    if (letter != 'R' && letter != 'G' && letter != 'B' && letter != 'W' && (letter || i < 3)) return false;
  }
  layout = next;
  if (linked) {
    fitCap();
    due = ALL_OUTPUTS;
  }
  return true;
}

void show(const Look *looks, uint32_t now) {
  for (uint8_t lamp = 0; lamp < COUNT; lamp++) {
    if (!linked || memcmp(&looks[lamp], &lamps[lamp].look, sizeof(Look)) != 0) restart(lamp, looks[lamp], now);
  }
  linked = true;
  fitCap();
}

void showNoLink(uint32_t now) {
  linked = false;
  scale = 256;
  for (uint8_t lamp = 0; lamp < COUNT; lamp++) restart(lamp, NO_LINK, now);
}

static uint8_t outputOf(uint8_t lamp) { return linked ? layout.output[lamp] : lamp; }

static strips::Run runOf(uint8_t lamp) {
  const Look &look = lamps[lamp].look;
  const char *order = linked ? layout.order : "RGB";
  strips::Run run = {{}, uint8_t(order[3] ? 4 : 3), linked ? layout.leds[lamp] : uint8_t(1)};
  if (look.rhythm >> lamps[lamp].beat & 1) {
    for (uint8_t i = 0; i < run.width; i++) {
      if (order[i] != 'W') run.led[i] = look.rgb[order[i] == 'R' ? 0 : order[i] == 'G' ? 1 : 2] * scale >> 8;
    }
  }
  return run;
}

static void write(uint8_t output) {
  strips::Run runs[COUNT];
  uint8_t count = 0;
  for (uint8_t lamp = 0; lamp < COUNT; lamp++) {
    if (outputOf(lamp) == output) runs[count++] = runOf(lamp);
  }
  strips::write(output, runs, count);
  writtenAt[output] = clock::now();
}

bool poll(uint32_t now) {
  for (uint8_t lamp = 0; lamp < COUNT; lamp++) {
    auto &state = lamps[lamp];
    if (uint16_t(now - state.beatAt) < BEAT_MS) continue;
    state.beatAt += BEAT_MS;
    state.beat = (state.beat + 1) % BEATS;
    // Written on every beat, changed or not, so that a palette plugged in again or hit by a spark mends itself.
    due |= 1 << outputOf(lamp);
  }
  for (uint8_t tried = 0; due && tried < strips::OUTPUTS; tried++) {
    turn = (turn + 1) % strips::OUTPUTS;
    // LEDs take their colours only after 280 microseconds of quiet; two ticks are at least one millisecond.
    if (due >> turn & 1 && now - writtenAt[turn] >= 2) {
      due &= ~(1 << turn);
      write(turn);
      return true;
    }
  }
  return false;
}

}  // namespace lamps
