#include "frames.h"

#include <string.h>

#include "uart.h"

namespace frames {

static const uint8_t END = 0xC0, ESC = 0xDB, ESC_END = 0xDC, ESC_ESC = 0xDD;
static const uint8_t MAX_FRAME = 64, CRC_SIZE = 4;

static uint8_t incoming[MAX_FRAME];
static uint8_t length;
static bool escaped, spoilt;

uint32_t crc32(const void *data, uint8_t size) {
  const uint8_t *next = static_cast<const uint8_t *>(data);
  uint32_t crc = 0xFFFFFFFF;
  while (size--) {
    crc ^= *next++;
    for (uint8_t bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
  }
  return ~crc;
}

static void take(uint8_t byte) {
  if (escaped) {
    escaped = false;
    spoilt |= byte != ESC_END && byte != ESC_ESC;
    byte = byte == ESC_END ? END : ESC;
  } else if (byte == ESC) {
    escaped = true;
    return;
  }
  if (length == MAX_FRAME) {
    spoilt = true;
  } else {
    incoming[length++] = byte;
  }
}

static bool finish(Frame &frame) {
  const bool whole = !spoilt && !escaped && length > CRC_SIZE;
  const uint8_t size = length - CRC_SIZE;
  length = 0;
  escaped = spoilt = false;
  if (!whole) return false;
  const uint32_t crc = crc32(incoming, size);
  frame = {incoming[0], uint8_t(size - 1), incoming + 1};
  return memcmp(&crc, incoming + size, CRC_SIZE) == 0;
}

bool receive(Frame &frame) {
  for (uint8_t byte; uart::read(byte);) {
    if (byte != END) {
      take(byte);
    } else if (finish(frame)) {
      return true;
    }
  }
  return false;
}

void send(uint8_t kind, const void *body, uint8_t size) {
  uint8_t outgoing[MAX_FRAME];
  outgoing[0] = kind;
  if (size) memcpy(outgoing + 1, body, size);
  size += 1;
  const uint32_t crc = crc32(outgoing, size);
  memcpy(outgoing + size, &crc, CRC_SIZE);
  size += CRC_SIZE;
  if (uart::room() < 2 * size + 2) return;
  uart::write(END);
  for (uint8_t i = 0; i < size; i++) {
    const uint8_t byte = outgoing[i];
    if (byte == END || byte == ESC) uart::write(ESC);
    uart::write(byte == END ? ESC_END : byte == ESC ? ESC_ESC : byte);
  }
  uart::write(END);
}

}  // namespace frames
