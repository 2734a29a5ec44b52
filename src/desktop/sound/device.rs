//! An open sound device. Any call here may block for as long as the device likes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, Host, SampleFormat, SizedSample, Stream,
    StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::ring::{Inlet, Outlet, ring};

/// A device that has taken no sound for this long is given up. An idle PulseAudio sink may sleep
/// for two seconds before it first asks.
const MAX_STALL: Duration = Duration::from_secs(5);
/// cpal tries again at once after an error, which would keep a core busy while the error lasts.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(1);

/// cpal's name for its host that speaks PulseAudio's protocol, which PipeWire serves too.
const PULSEAUDIO: &str = "PulseAudio";

/// The samples that the device is asked to take at a time, of which it holds two. On Linux that is
/// 20 ms, since they pass through a sound server by way of threads that have no priority.
fn period(rate: u32) -> u32 {
    rate / if cfg!(target_os = "linux") { 50 } else { 125 }
}

/// Finds the default device: on Linux that of a PulseAudio or PipeWire server, or else ALSA's.
#[derive(Default)]
pub struct Finder {
    /// Kept for as long as the server answers, since cpal never closes its connection.
    server: Option<Host>,
}

impl Finder {
    pub fn open(&mut self) -> Result<(Output, Inlet)> {
        // Left to itself, ALSA prints a dozen lines about a missing card.
        #[cfg(target_os = "linux")]
        let _silenced = alsa::Output::local_error_handler();
        let server = self.server.take().filter(|server| server.devices().is_ok());
        let host = server.unwrap_or_else(default_host);
        let (name, device) = (host.id().name(), host.default_output_device());
        self.server = (name == PULSEAUDIO).then_some(host);
        let opened = Output::open(&device.context("there is no device")?)?;
        log::debug!("sound: playing through {name}");
        Ok(opened)
    }
}

fn default_host() -> Host {
    #[cfg(target_os = "linux")]
    if cpal::available_hosts().iter().any(|host| host.name() == PULSEAUDIO)
        && let Err(error) = make_cookie()
    {
        log::trace!("sound: no new cookie: {error}");
    }
    cpal::default_host()
}

/// A server turns away a client that shows no cookie, even where any cookie would do. libpulse
/// makes this file if it is missing, but cpal does not.
#[cfg(target_os = "linux")]
fn make_cookie() -> std::io::Result<()> {
    use std::{
        fs::{self, File},
        io::{self, Read},
    };
    let home = std::env::home_dir().ok_or(io::ErrorKind::NotFound)?;
    let (folder, old_place) = (home.join(".config/pulse"), home.join(".pulse-cookie"));
    if folder.join("cookie").exists() || old_place.exists() {
        return Ok(());
    }
    fs::create_dir_all(&folder)?;
    // Only its owner can read a temporary file.
    let mut cookie = tempfile::NamedTempFile::new_in(&folder)?;
    io::copy(&mut File::open("/dev/urandom")?.take(256), &mut cookie)?;
    cookie.persist_noclobber(folder.join("cookie"))?;
    Ok(())
}

/// What the stream's callbacks have to tell.
#[derive(Default)]
struct StreamStatus {
    took_sound: AtomicBool,
    is_gone: AtomicBool,
}

impl StreamStatus {
    /// Most errors pass: ALSA's PulseAudio plugin, for one, gives EIO until it knows its latency.
    /// One that does not pass shows as a stall.
    fn note(&self, error: ErrorKind) {
        use ErrorKind::{DeviceNotAvailable, HostUnavailable, StreamInvalidated};
        if matches!(error, DeviceNotAvailable | HostUnavailable | StreamInvalidated) {
            self.is_gone.store(true, Ordering::Relaxed);
        }
    }

    fn is_alive(&self, last_seen: &mut Instant, now: Instant) -> bool {
        if self.took_sound.swap(false, Ordering::Relaxed) {
            *last_seen = now;
        }
        !self.is_gone.load(Ordering::Relaxed) && now - *last_seen < MAX_STALL
    }
}

pub struct Output {
    status: Arc<StreamStatus>,
    last_took_sound: Instant,
    /// Sound stops when this is dropped.
    _stream: Stream,
}

impl Output {
    pub fn works(&mut self) -> bool {
        self.status.is_alive(&mut self.last_took_sound, Instant::now())
    }

    fn open(device: &Device) -> Result<(Self, Inlet)> {
        let usual = device.default_output_config()?;
        let (format, config) = (usual.sample_format(), usual.config());
        let prompt = BufferSize::Fixed(period(config.sample_rate));
        Self::start(device, format, StreamConfig { buffer_size: prompt, ..config })
            .or_else(|_| Self::start(device, format, config))
    }

    fn start(device: &Device, format: SampleFormat, config: StreamConfig) -> Result<(Self, Inlet)> {
        let start = match format {
            SampleFormat::I8 => Self::start_with::<i8>,
            SampleFormat::I16 => Self::start_with::<i16>,
            SampleFormat::I24 => Self::start_with::<cpal::I24>,
            SampleFormat::I32 => Self::start_with::<i32>,
            SampleFormat::I64 => Self::start_with::<i64>,
            SampleFormat::U8 => Self::start_with::<u8>,
            SampleFormat::U16 => Self::start_with::<u16>,
            SampleFormat::U24 => Self::start_with::<cpal::U24>,
            SampleFormat::U32 => Self::start_with::<u32>,
            SampleFormat::U64 => Self::start_with::<u64>,
            SampleFormat::F32 => Self::start_with::<f32>,
            SampleFormat::F64 => Self::start_with::<f64>,
            other => bail!("the device takes only {other} samples"),
        };
        log::debug!("sound: {format} {config:?}");
        start(device, config)
    }

    fn start_with<T>(device: &Device, config: StreamConfig) -> Result<(Self, Inlet)>
    where
        T: SizedSample + FromSample<f32>,
    {
        let (rate, channels) = (config.sample_rate, usize::from(config.channels).max(1));
        let (mut inlet, mut outlet) = ring(rate, period(rate));
        let mut throttle = Throttle::new(rate);
        let status = Arc::new(StreamStatus::default());
        let (of_sound, of_errors) = (Arc::clone(&status), Arc::clone(&status));
        let stream = device.build_output_stream(
            config,
            move |data: &mut [T], _: &_| {
                throttle.apply(data.len() / channels);
                fill(data, channels, &mut outlet);
                of_sound.took_sound.store(true, Ordering::Relaxed);
            },
            move |error: cpal::Error| {
                log::trace!("sound: {error}");
                of_errors.note(error.kind());
                thread::sleep(PAUSE_AFTER_ERROR);
            },
            None,
        )?;
        if let Ok(granted) = stream.buffer_size() {
            inlet.expect_period(granted);
        }
        stream.play()?;
        Ok((Self { status, last_took_sound: Instant::now(), _stream: stream }, inlet))
    }
}

fn fill<T: SizedSample + FromSample<f32>>(data: &mut [T], channels: usize, outlet: &mut Outlet) {
    for speakers in data.chunks_mut(channels) {
        let [left, right] = outlet.take().map(|level| level.clamp(-1.0, 0.999));
        speakers.fill(T::EQUILIBRIUM);
        match speakers {
            [only] => *only = T::from_sample((left + right) / 2.0),
            [first, second, ..] => {
                (*first, *second) = (T::from_sample(left), T::from_sample(right))
            }
            [] => {}
        }
    }
}

/// Holds a device with no clock of its own, such as ALSA's null and file devices, to real time.
/// It would otherwise keep a core busy.
struct Throttle {
    rate: f64,
    since: Instant,
    taken: u64,
    engaged: bool,
}

impl Throttle {
    fn new(rate: u32) -> Self {
        Self { rate: f64::from(rate), since: Instant::now(), taken: 0, engaged: false }
    }

    fn apply(&mut self, samples: usize) {
        let (sound, elapsed) = (self.taken as f64 / self.rate, self.since.elapsed().as_secs_f64());
        if self.engaged {
            thread::sleep(Duration::from_secs_f64((sound - elapsed).max(0.0)));
        } else if sound > 2.0 * elapsed + 1.0 {
            (self.engaged, self.since, self.taken) = (true, Instant::now(), 0);
        }
        self.taken += samples as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a device's speakers get once a steady level has settled.
    fn heard<T: SizedSample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let (mut inlet, mut outlet) = ring(22_050, 176);
        inlet.play(&[[16_384, -8192]; 4800], 1.0, 1.0);
        let mut data = vec![T::EQUILIBRIUM; 2000 * channels];
        fill(&mut data, channels, &mut outlet);
        data.split_off(1999 * channels)
    }

    #[test]
    fn any_format_and_number_of_speakers_gets_the_sound() {
        assert!(matches!(heard::<u8>(1)[..], [143..=144]));
        assert!(matches!(heard::<i16>(2)[..], [16_380..=16_384, -8192..=-8190]));
        let rounded = heard::<f32>(6).into_iter().map(|level| (level * 100.0).round());
        assert_eq!(rounded.collect::<Vec<_>>(), [50.0, -25.0, 0.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn a_device_is_given_up_when_it_is_gone_or_stalls_but_not_for_a_passing_error() {
        let (status, start) = (StreamStatus::default(), Instant::now());
        let mut last_seen = start;
        let mut works_at =
            |second| status.is_alive(&mut last_seen, start + Duration::from_secs(second));
        for error in [ErrorKind::BackendError, ErrorKind::Xrun, ErrorKind::DeviceBusy] {
            status.note(error);
        }
        assert!(works_at(3));
        status.took_sound.store(true, Ordering::Relaxed);
        assert_eq!([4, 8, 10].map(&mut works_at), [true, true, false]);
        status.took_sound.store(true, Ordering::Relaxed);
        status.note(ErrorKind::DeviceNotAvailable);
        assert!(!works_at(11));
    }
}
