// An Arduino Uno on a bench, around simavr: a serial line, six switches and four LED strips. emulator.py drives it.
#include <stdlib.h>
#include <string.h>

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>

enum { HZ = 16000000, BAUD = 115200, BYTE_CYCLES = HZ / (BAUD / 10), UDR0 = 0xC6, RAM_START = 0x100 };
enum { OUTPUTS = 4, FIRST_PIN = 4, STRIP_BYTES = 144 * 4, BUFFER = 1 << 20 };
// In cycles of 62.5 ns: what the data sheets of WS2812B and SK6812 both accept, the longest pause that is safe within
// a frame (5 us), and the shortest that ends one (280 us).
enum { ZERO_MIN = 4, ZERO_MAX = 6, ONE_MIN = 11, ONE_MAX = 12, LOW_MIN = 7, PAUSE_MAX = 80, LATCH = 4480 };

typedef struct {
  uint8_t data[BUFFER];
  int start, end;
} Queue;

typedef struct {
  struct Bench *bench;
  int output, level, bits;
  avr_cycle_count_t edge;
  uint8_t incoming[STRIP_BYTES];
} Strip;

typedef struct Bench {
  avr_t *avr;
  avr_uart_t *uart;
  Queue to_board, from_board, frames;
  avr_cycle_count_t next_byte;
  // simavr's own receive queue is 64 bytes deep, which would hide bytes lost while interrupts are off.
  uint8_t held[3];
  int holding, overruns, timing_faults;
  uint8_t closed;
  Strip strips[OUTPUTS];
} Bench;

static void put(Queue *queue, const uint8_t *data, int size) {
  if (queue->start == queue->end) queue->start = queue->end = 0;
  if (queue->end + size > BUFFER) abort();
  memcpy(queue->data + queue->end, data, size);
  queue->end += size;
}

static int take(Queue *queue, uint8_t *data) {
  int size = queue->end;
  memcpy(data, queue->data, size);
  queue->end = 0;
  return size;
}

static void latch(Strip *strip) {
  if (!strip->bits || strip->level || strip->bench->avr->cycle - strip->edge < LATCH) return;
  int size = strip->bits / 8;
  uint8_t header[] = {strip->output, size & 255, size >> 8};
  put(&strip->bench->frames, header, sizeof header);
  put(&strip->bench->frames, strip->incoming, size);
  strip->bits = 0;
}

static void on_edge(avr_irq_t *irq, uint32_t value, void *param) {
  Strip *strip = param;
  int level = value & 1;
  if (level == strip->level) return;
  avr_cycle_count_t now = strip->bench->avr->cycle, width = now - strip->edge;
  if (level) {
    latch(strip);
    strip->bench->timing_faults += strip->bits && (width < LOW_MIN || width > PAUSE_MAX);
  } else if (strip->bits < 8 * STRIP_BYTES) {
    int one = width >= ONE_MIN && width <= ONE_MAX;
    strip->bench->timing_faults += !one && (width < ZERO_MIN || width > ZERO_MAX);
    uint8_t *byte = &strip->incoming[strip->bits++ / 8];
    *byte = *byte << 1 | one;
  }
  strip->level = level;
  strip->edge = now;
}

static void on_sent(avr_irq_t *irq, uint32_t value, void *param) {
  uint8_t byte = value;
  put(&((Bench *)param)->from_board, &byte, 1);
}

static uint8_t on_read(avr_t *avr, avr_io_addr_t address, void *param) {
  Bench *bench = param;
  uint8_t byte = bench->held[0];
  memmove(bench->held, bench->held + 1, 2);
  if (bench->holding) bench->holding--;
  return byte;
}

static uint8_t on_status(avr_t *avr, avr_io_addr_t address, void *param) {
  return (avr->data[address] & 0x7F) | (((Bench *)param)->holding ? 0x80 : 0);
}

static void deliver(Bench *bench) {
  uint8_t byte = bench->to_board.data[bench->to_board.start++];
  if (!avr_regbit_get(bench->avr, bench->uart->rxen)) return;
  if (bench->holding == sizeof bench->held) {
    bench->overruns++;
  } else {
    bench->held[bench->holding++] = byte;
  }
}

static avr_cycle_count_t wake(avr_t *avr, avr_cycle_count_t when, void *param) { return 0; }
static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) {}
static void skip_log(avr_t *avr, const int level, const char *format, va_list arguments) {}

void bench_switches(Bench *bench, int closed) {
  // An open switch reads high only if the firmware has turned its pull-up on.
  avr_ioport_external_t external = {.name = 'C', .mask = closed, .value = 0};
  avr_ioport_state_t port;
  avr_ioctl(bench->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('C'), &external);
  avr_ioctl(bench->avr, AVR_IOCTL_IOPORT_GETSTATE('C'), &port);
  for (int pin = 0; pin < 6; pin++) {
    avr_irq_t *irq = avr_io_getirq(bench->avr, AVR_IOCTL_IOPORT_GETIRQ('C'), pin);
    irq->flags |= IRQ_FLAG_INIT;  // Or it is ignored when it repeats the level of before a reset.
    avr_raise_irq(irq, (port.port & ~closed) >> pin & 1);
  }
  bench->closed = closed;
}

// The first `spoilt` bytes of RAM and the stack are scrambled: a bootloader's leavings, or all of it after power-up.
void bench_reset(Bench *bench, int spoilt, int start_address) {
  avr_t *avr = bench->avr;
  uint8_t ram[2048];
  memcpy(ram, avr->data + RAM_START, sizeof ram);
  for (int i = 0; i < sizeof ram; i++) {
    if (i < spoilt || i >= sizeof ram - 64) ram[i] = (avr->cycle + i) * 2654435761u >> 13;
  }
  avr->reset_pc = start_address;
  avr_reset(avr);
  avr_regbit_set(avr, avr->reset_flags.extrf);
  memcpy(avr->data + RAM_START, ram, sizeof ram);
  uint32_t flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  bench->holding = 0;
  for (int i = 0; i < OUTPUTS; i++) {
    bench->strips[i].level = bench->strips[i].bits = 0;
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), FIRST_PIN + i), 0);
  }
  bench_switches(bench, bench->closed);
}

Bench *bench_new(const uint8_t *flash, int size) {
  Bench *bench = calloc(1, sizeof *bench);
  avr_global_logger_set(skip_log);
  avr_t *avr = bench->avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr->frequency = HZ;
  avr->sleep = skip_sleep;
  avr_loadcode(avr, (uint8_t *)flash, size, 0);
  avr->codeend = avr->flashend;
  for (avr_io_t *io = avr->io_port; io; io = io->next) {
    if (strcmp(io->kind, "uart") == 0) bench->uart = (avr_uart_t *)io;
  }
  avr->io[AVR_DATA_TO_IO(UDR0)].r.c = on_read;
  avr->io[AVR_DATA_TO_IO(UDR0)].r.param = bench;
  avr->io[AVR_DATA_TO_IO(bench->uart->r_ucsra)].r.c = on_status;
  avr->io[AVR_DATA_TO_IO(bench->uart->r_ucsra)].r.param = bench;
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_sent, bench);
  for (int i = 0; i < OUTPUTS; i++) {
    bench->strips[i] = (Strip){.bench = bench, .output = i};
    avr_irq_t *pin = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), FIRST_PIN + i);
    avr_irq_register_notify(pin, on_edge, &bench->strips[i]);
  }
  return bench;
}

void bench_free(Bench *bench) {
  avr_terminate(bench->avr);
  free(bench);
}

// False if the chip has crashed.
int bench_run(Bench *bench, int microseconds) {
  avr_t *avr = bench->avr;
  avr_int_vector_t *received = &bench->uart->rxc;
  avr_cycle_count_t end = avr->cycle + (avr_cycle_count_t)microseconds * (HZ / 1000000);
  while (avr->cycle < end) {
    int waiting = bench->to_board.start < bench->to_board.end;
    if (waiting && avr->cycle >= bench->next_byte) {
      deliver(bench);
      bench->next_byte = avr->cycle + BYTE_CYCLES;
    }
    avr_cycle_count_t until = waiting && bench->next_byte < end ? bench->next_byte : end;
    avr_cycle_timer_register(avr, until - avr->cycle, wake, bench);
    avr_cycle_timer_register(avr, until - avr->cycle + 1, wake, avr);  // simavr picks how long to sleep after waking.
    while (avr->cycle < until) {
      if (bench->holding && avr->sreg[S_I] && !received->pending) avr_raise_interrupt(avr, received);
      avr->run(avr);
      if (avr->state != cpu_Running && avr->state != cpu_Sleeping) return 0;
    }
  }
  for (int i = 0; i < OUTPUTS; i++) latch(&bench->strips[i]);
  return 1;
}

int bench_baud(Bench *bench) {
  int divider = avr_regbit_get(bench->avr, bench->uart->ubrrl) | avr_regbit_get(bench->avr, bench->uart->ubrrh) << 8;
  return HZ / (avr_regbit_get(bench->avr, bench->uart->u2x) ? 8 : 16) / (divider + 1);
}

void bench_write(Bench *bench, const uint8_t *data, int size) { put(&bench->to_board, data, size); }
int bench_read(Bench *bench, uint8_t *data) { return take(&bench->from_board, data); }
int bench_frames(Bench *bench, uint8_t *data) { return take(&bench->frames, data); }
int bench_overruns(Bench *bench) { return bench->overruns; }
int bench_timing_faults(Bench *bench) { return bench->timing_faults; }
