// Lamps and buttons for a Chemin de Fer table, on an ATmega328P at 16 MHz (Arduino Uno or Nano).
//
// Strips:  D4 Player, D5 third palette, D6 Banker, D7 cognette.
// Inputs, each closing to ground:  A0 carte, A1 non, A2 abattage, A3 next, A4 acknowledge, A5 drop sensor.
//
// Nothing here needs editing: strip lengths, colours and the current cap come from the host. The sketch uses avr-libc
// alone, so it builds the same in the Arduino IDE and with a bare avr-g++.

#include <avr/interrupt.h>
#include <avr/sleep.h>

#include "buttons.h"
#include "clock.h"
#include "lamps.h"
#include "link.h"
#include "uart.h"

#if !defined(__AVR_ATmega328P__) || F_CPU != 16000000L
#error "Choose Arduino Uno, or Arduino Nano with an ATmega328P: the LED timing is counted in that chip's cycles."
#endif

void setup() {
  clock::begin();
  uart::begin();
  buttons::begin();
  lamps::begin(clock::now());
  link::begin();
  sei();
}

void loop() {
  const uint32_t now = clock::now();
  buttons::poll(now);
  link::poll(now);
  if (!lamps::poll(now)) sleep_mode();  // Until the next byte or millisecond.
}

#ifndef ARDUINO
int main() {
  setup();
  for (;;) loop();
}
#endif
