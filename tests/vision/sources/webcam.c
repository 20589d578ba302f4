/* USB cameras that are not there. Preloaded, this answers the V4L2 calls of OpenCV's real back end for /dev/video900
 * and up. Frame N is the file $WEBCAM_FILM/N.jpg, and the film loops after $WEBCAM_FRAMES. As in a real driver, frames
 * are taken on the clock, and one is lost if no buffer is queued at that moment. One camera is open at a time. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { FAST = 900, CHEAP, FORBIDDEN, RIBBON, METADATA, BUSY, SLOW_TO_OPEN, STARVED, UNPLUGGED };
enum { BUFFER = 1 << 20, MOST_BUFFERS = 32 };

static int kind, streaming;
static ino_t device;
static unsigned width, height, rate, head, tail;
static double began;
static long next_frame;
static struct { unsigned index; double at; } queue[MOST_BUFFERS];
static struct control { unsigned id; int least, most, first, value; } controls[] = {
    {V4L2_CID_EXPOSURE_AUTO, 0, 3, V4L2_EXPOSURE_APERTURE_PRIORITY},
    {V4L2_CID_EXPOSURE_ABSOLUTE, 1, 5000, 156},
    {V4L2_CID_GAIN, 0, 100, 0},
    {V4L2_CID_FOCUS_AUTO, 0, 1, 1},
    {V4L2_CID_FOCUS_ABSOLUTE, 0, 255, 0},
};
#define EACH_CONTROL(c) for (struct control *c = controls; c < controls + 5; c++)

static int fail(int why) { errno = why; return -1; }

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}

/* For the tests, which ask the camera itself what it was set to. */
int webcam_control(int number) { return controls[number].value; }

/* The cheap camera has a fixed lens. */
static struct control *find(unsigned id) {
  if (kind == CHEAP && (id == V4L2_CID_FOCUS_AUTO || id == V4L2_CID_FOCUS_ABSOLUTE)) return NULL;
  EACH_CONTROL(c) if (c->id == id) return c;
  return NULL;
}

static int set_control(struct v4l2_control *asked) {
  struct control *c = find(asked->id);
  if (!c) return fail(EINVAL);
  if (c->id == V4L2_CID_EXPOSURE_ABSOLUTE && find(V4L2_CID_EXPOSURE_AUTO)->value != V4L2_EXPOSURE_MANUAL)
    return fail(EACCES);
  if (c->id == V4L2_CID_FOCUS_ABSOLUTE && find(V4L2_CID_FOCUS_AUTO)->value) return fail(EACCES);
  int least = kind == CHEAP && c->id == V4L2_CID_EXPOSURE_ABSOLUTE ? 50 : c->least;
  c->value = fmin(fmax(asked->value, least), c->most);
  return 0;
}

static int take_frame(int fd, struct v4l2_buffer *buffer) {
  if (!streaming || head == tail) return fail(EINVAL);
  /* The starved camera says 120 a second, and gives every fourth. */
  double period = (kind == STARVED ? 4.0 : 1.0) / rate;
  long number = fmax(next_frame, ceil((queue[head % MOST_BUFFERS].at - began) / period));
  double taken = began + number * period;
  usleep(fmax(0, taken - now()) * 1e6);
  next_frame = number + 1;

  static char jpeg[BUFFER];
  char path[4096];
  snprintf(path, sizeof path, "%s/%ld.jpg", getenv("WEBCAM_FILM"), number % atol(getenv("WEBCAM_FRAMES")));
  FILE *file = fopen(path, "rb");
  if (!file) return fail(ENODEV);
  buffer->bytesused = fread(jpeg, 1, BUFFER, file);
  fclose(file);
  buffer->index = queue[head++ % MOST_BUFFERS].index;
  buffer->length = BUFFER;
  buffer->timestamp = (struct timeval){taken, fmod(taken, 1) * 1e6};
  return pwrite(fd, jpeg, buffer->bytesused, (off_t)buffer->index * BUFFER) < 0 ? -1 : 0;
}

static int answer(int fd, unsigned request, void *argument) {
  struct v4l2_capability *can = argument;
  struct v4l2_pix_format *format = &((struct v4l2_format *)argument)->fmt.pix;
  struct v4l2_fract *period = &((struct v4l2_streamparm *)argument)->parm.capture.timeperframe;
  struct v4l2_buffer *buffer = argument;
  struct v4l2_queryctrl *query = argument;
  struct v4l2_control *control = argument;
  switch (request) {
  case VIDIOC_QUERYCAP:
    strcpy((char *)can->driver, kind == RIBBON ? "unicam" : "uvcvideo");
    can->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_META_CAPTURE | V4L2_CAP_STREAMING | V4L2_CAP_DEVICE_CAPS;
    can->device_caps = V4L2_CAP_STREAMING | (kind == METADATA ? V4L2_CAP_META_CAPTURE : V4L2_CAP_VIDEO_CAPTURE);
    return 0;
  case VIDIOC_S_FMT:
    if (kind == BUSY || streaming) return fail(EBUSY);
    width = kind != CHEAP && format->width > 1280 ? 1920 : 640;
    height = width == 640 ? 480 : 1080;
    rate = 30;
    /* fall through */
  case VIDIOC_G_FMT:
    if (kind == METADATA) return fail(EINVAL);
    *format = (struct v4l2_pix_format){.width = width, .height = height, .pixelformat = V4L2_PIX_FMT_MJPEG};
    return 0;
  case VIDIOC_S_PARM:
    if (streaming) return fail(EBUSY);
    rate = kind != CHEAP && width == 640 && period->denominator > 75 * period->numerator ? 120 : 30;
    /* fall through */
  case VIDIOC_G_PARM:
    *period = (struct v4l2_fract){1, rate};
    return 0;
  case VIDIOC_REQBUFS:
    head = tail = 0;
    return 0;
  case VIDIOC_QUERYBUF:
    buffer->length = BUFFER;
    buffer->m.offset = buffer->index * BUFFER;
    return 0;
  case VIDIOC_QBUF:
    queue[tail % MOST_BUFFERS].index = buffer->index;
    queue[tail++ % MOST_BUFFERS].at = now();
    return 0;
  case VIDIOC_STREAMON:
    if (kind == RIBBON) return fail(EINVAL);
    /* Like some real ones, it forgets its controls as it starts. */
    EACH_CONTROL(c) c->value = c->first;
    streaming = 1, next_frame = 0, began = now();
    return 0;
  case VIDIOC_STREAMOFF:
    return streaming = 0;
  case VIDIOC_DQBUF:
    return take_frame(fd, buffer);
  case VIDIOC_QUERYCTRL:
    if (!find(query->id)) return fail(EINVAL);
    query->minimum = find(query->id)->least, query->maximum = find(query->id)->most;
    return 0;
  case VIDIOC_G_CTRL:
    if (!find(control->id)) return fail(EINVAL);
    control->value = find(control->id)->value;
    return 0;
  case VIDIOC_S_CTRL:
    return set_control(control);
  default:
    return fail(ENOTTY);
  }
}

int ioctl(int fd, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  struct stat file;
  if (_IOC_TYPE(request) == 'V' && !fstat(fd, &file) && file.st_ino == device) return answer(fd, request, argument);
  return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(fd, request, argument);
}

/* The device is a file in memory, so mmap and close need no stand-in. */
int open(const char *path, int flags, ...) {
  int number;
  if (sscanf(path, "/dev/video%d", &number) != 1) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
  }
  if (number < FAST || number >= UNPLUGGED) return fail(ENOENT);
  if (number == FORBIDDEN) return fail(EACCES);
  if (number == SLOW_TO_OPEN) sleep(5);
  int fd = memfd_create("webcam", 0);
  struct stat file;
  if (ftruncate(fd, MOST_BUFFERS * BUFFER) || fstat(fd, &file)) return -1;
  kind = number, device = file.st_ino, streaming = 0, width = 640, height = 480, rate = 30;
  return fd;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
