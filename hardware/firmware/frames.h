// Frames on the wire: a kind, its fields and a CRC-32, in SLIP framing (RFC 1055).
#pragma once
#include <stdint.h>

namespace frames {

struct Frame {
  uint8_t kind;
  uint8_t size;
  const uint8_t *body;  // Good until the next call of receive().
};

bool receive(Frame &frame);
// Dropped whole if the port is backed up: everything that matters is repeated.
void send(uint8_t kind, const void *body, uint8_t size);
uint32_t crc32(const void *data, uint8_t size);

}  // namespace frames
