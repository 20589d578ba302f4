// Keeps a tablet's screen on, and its voice audible.
//
// Browsers grant a wake lock only over HTTPS or on their own machine. Elsewhere they still stay awake for a video
// that has sound, so a silent, black one is played. While it plays, iOS also disregards its silent switch. It was made by
//   ffmpeg -f lavfi -i color=black:s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 20 -profile:v baseline
//     -pix_fmt yuv420p -bsf:v filter_units=remove_types=6 -bitexact -movflags faststart silence.mp4

/** Safari lets the screen sleep during a video that loops, so this one is wound back before its end. */
const REWIND_AT_S = 10;

/** @type {HTMLVideoElement | undefined} */
let video;

/** A browser refuses this until the page has been touched. */
function playSilence() {
  video ??= Object.assign(document.createElement("video"), {
    src: "/common/silence.mp4",
    playsInline: true,
    ontimeupdate() {
      if (video && video.currentTime > REWIND_AT_S) video.currentTime = 0;
    },
  });
  if (video.paused) video.play().catch(() => {});
}

/** @param {() => void} job Done now, at every touch or key, and whenever the page comes back into view. */
function keepDoing(job) {
  for (const event of ["click", "keydown", "visibilitychange"]) document.addEventListener(event, job, true);
  job();
}

export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  keepDoing(async () => {
    if (document.hidden || (lock && !lock.released)) return;
    try {
      lock = await navigator.wakeLock.request("screen");
    } catch {
      playSilence();
    }
  });
}

let isAudible = false;

/** For a page that speaks. iOS treats such sound as a ringtone unless it is told, or shown, that it is playback. */
export function ignoreSilentSwitch() {
  if (isAudible) return;
  isAudible = true;
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  else keepDoing(playSilence);
}
