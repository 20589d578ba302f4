#include "link.h"

#include <string.h>

#include "buttons.h"
#include "frames.h"
#include "lamps.h"

namespace link {

static const uint8_t VERSION = 1;
static const uint16_t SILENCE_MS = 1000, PRESS_REPEAT_MS = 100;

enum Kind : uint8_t { HELLO = 0x01, SETUP, SHOW, TAKEN, WELCOME = 0x81, ACK, UNLINKED, PRESS };
// After any silence the host must greet again, so commands that a bridge held back are refused, not shown late.
enum Phase : uint8_t { ALONE, GREETED, SET_UP, SHOWING };

struct PressReport {
  buttons::Id id;
  uint8_t button;
  uint32_t age;
  uint8_t lost;
};

static Phase phase;
static uint16_t sequence;
static uint32_t heardAt, reportedAt;
static bool reported;

void begin() { frames::send(UNLINKED, nullptr, 0); }

static void unlink(Phase next, uint32_t now) {
  if (phase == SHOWING) lamps::showNoLink(now);
  phase = next;
}

static void command(const frames::Frame &frame, uint32_t now) {
  if (phase == ALONE || (phase == GREETED && frame.kind == SHOW)) {
    frames::send(UNLINKED, nullptr, 0);
    return;
  }
  uint16_t number;
  memcpy(&number, frame.body, sizeof number);
  if (phase != GREETED && int16_t(number - sequence) < 0) return;
  const uint8_t *content = frame.body + sizeof number;
  if (frame.kind == SHOW) {
    lamps::show(reinterpret_cast<const lamps::Look *>(content), now);
    phase = SHOWING;
  } else if (!lamps::setUp(*reinterpret_cast<const lamps::Layout *>(content))) {
    return;
  } else if (phase == GREETED) {
    phase = SET_UP;
  }
  sequence = number;
  heardAt = now;
  frames::send(ACK, &sequence, sizeof sequence);
}

static void handle(const frames::Frame &frame, uint32_t now) {
  switch (frame.kind) {
    case HELLO:
      if (frame.size == 0) break;
      unlink(frame.body[0] == VERSION ? GREETED : ALONE, now);
      heardAt = now;
      frames::send(WELCOME, &VERSION, sizeof VERSION);
      break;
    case SETUP:
      if (frame.size == sizeof sequence + sizeof(lamps::Layout)) command(frame, now);
      break;
    case SHOW:
      if (frame.size == sizeof sequence + sizeof(lamps::Look) * lamps::COUNT) command(frame, now);
      break;
    case TAKEN:
      if (frame.size == sizeof(buttons::Id) && buttons::forget(frame.body)) reported = false;
      break;
  }
}

static void reportPress(uint32_t now) {
  const buttons::Press *press = buttons::oldest();
  if (!press || (reported && now - reportedAt < PRESS_REPEAT_MS)) return;
  const PressReport report = {press->id, press->button, now - press->id.at, buttons::lost()};
  frames::send(PRESS, &report, sizeof report);
  reported = true;
  reportedAt = now;
}

void poll(uint32_t now) {
  if (phase != ALONE && now - heardAt >= SILENCE_MS) unlink(ALONE, now);
  for (frames::Frame frame; frames::receive(frame);) handle(frame, now);
  if (phase == SHOWING) reportPress(now);
}

}  // namespace link
