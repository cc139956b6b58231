// Sound, video, pictures and documents. Their options are many and some open further files, so only listed ones pass.
import type { Programs } from '../entry.ts';
import { ffmpeg, ffprobe, videoDownload } from '../handlers/media.ts';

const FFMPEG_OPTIONS = { '-v -loglevel': 'text', '-i': 'maybe-read', '-f': 'text' } as const;

export const MEDIA: Programs = {
  ffmpeg: {
    clusters: false,
    kind: 'edit',
    flags: '-hide_banner -version -y -n -an -vn -sn -nostdin -nostats -stats -shortest',
    options: {
      ...FFMPEG_OPTIONS,
      '-vf -af -filter:v -filter:a -filter_complex': 'text',
      '-c -c:v -c:a -codec -vcodec -acodec -b:v -b:a -q:v -q:a -crf -preset -pix_fmt -movflags -threads': 'text',
      '-ss -sseof -t -to -r -s -ar -ac -map -vframes -frames:v -framerate -loop -metadata': 'text',
    },
    handle: ffmpeg,
  },
  ffprobe: {
    clusters: false,
    kind: 'inspect',
    flags: '-hide_banner -version -show_format -show_streams -show_chapters -count_frames -pretty',
    options: { ...FFMPEG_OPTIONS, '-show_entries -select_streams -of -print_format': 'text' },
    handle: ffprobe,
  },
  // A configuration file in the working folder can give it commands to run.
  'yt-dlp youtube-dl': {
    kind: 'run',
    flags: `-q --quiet -x --extract-audio -F --list-formats -j --dump-json -s --simulate --skip-download --no-playlist
      -g --get-url --no-warnings --no-check-certificate
      --write-sub --write-subs --write-auto-sub --write-auto-subs --list-subs`,
    options: {
      '-o --output': 'write',
      '--cookies': 'edit',
      '-f --format --audio-format --audio-quality --merge-output-format --sub-lang --sub-langs --sub-format': 'text',
    },
    operands: 'url',
    handle: videoDownload,
  },
  pdfinfo: { kind: 'inspect', clusters: false, flags: '-meta -box -isodates', operands: 'read' },
  // A document can name other files to take in, and filters are code.
  pandoc: {
    kind: 'run',
    flags: '-s --standalone --toc -N --number-sections',
    options: {
      '-o --output': 'write',
      '--template --reference-doc --bibliography -L --lua-filter -c --css': 'read',
      '-f --from -t --to -V --variable -M --metadata --wrap --columns --toc-depth --pdf-engine': 'text',
    },
    operands: 'read',
    handle: (run) => {
      if (run.operands.some(({ text }) => text.includes('://'))) run.notUnderstood('it fetches its input');
    },
  },
};
