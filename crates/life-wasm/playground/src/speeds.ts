// The slider's positions. The first ones set the frames a second, and each after them doubles the
// generations in a frame.

const FRAME_RATES = [1, 2, 5, 15, 30, 60];

export interface Speed {
  framesPerSecond: number;
  generationsPerFrame: bigint;
  label: string;
}

export function speedAt(position: number): Speed {
  const rate = FRAME_RATES[position];
  if (rate !== undefined) {
    return { framesPerSecond: rate, generationsPerFrame: 1n, label: `${rate} a second` };
  }
  const doublings = position - FRAME_RATES.length + 1;
  const generationsPerFrame = 2n ** BigInt(doublings);
  const amount = doublings <= 10 ? generationsPerFrame : `2^${doublings}`;
  return { framesPerSecond: 60, generationsPerFrame, label: `${amount} a frame` };
}
