//! The per-thread worker, which loads the boards of a job, advances them and records the results. A
//! *job* is either a single board or a *group* of boards that are stepped together, one board per
//! bit of a SIMD vector.

use std::ops::ControlFlow;

use life_bitpacked::Workspace;
use life_core::matrix::Value;
use life_core::{Config, Result, Rule};
use life_kernel::{Kernel, Stepper, Words};

use crate::cost::{self, GENERATIONS_PER_PACKING, PICOSECONDS_BETWEEN_POLLS, is_worth_groups};
use crate::cycles::CycleDetector;
use crate::group::Group;
use crate::places::Places;
use crate::plan::{Job, Plan};
use crate::shared::SharedSlice;
use crate::work_queue::Report;

/// Number of generations between checks for a repeated state, when a group of boards is stepped
/// together. Checks can be frequent because most comparisons find a difference at the first cell.
const GROUP_CYCLE_CHECK_INTERVAL: u64 = 4;

/// Number of generations between checks for a repeated state, when a board is stepped alone. The
/// interval is long because a single board runs faster when each call advances it by many
/// generations. The value 960 is a multiple of most common oscillator periods.
const BOARD_CYCLE_CHECK_INTERVAL: u64 = 960;

/// The input and output buffers of a run.
pub(crate) enum Buffers<'a, T> {
    InPlace(SharedSlice<'a, T>),
    Cells { boards: &'a [T], frames: SharedSlice<'a, T> },
    Populations { boards: &'a [T], counts: SharedSlice<'a, u64> },
}

/// The buffer from which the initial boards are read.
#[derive(Clone, Copy)]
pub(crate) enum Input<'a, 'b, T> {
    InPlace(&'b SharedSlice<'a, T>),
    Boards(&'b [T]),
}

pub(crate) struct Worker {
    kernel: Kernel,
    current: CurrentJob,
    group: Option<GroupMemory>,
    board: Workspace,
    board_rule: Rule,
    /// Storage for a single board's population, so that `populations` can return a slice.
    population: u64,
    cycles: CycleDetector,
    /// Estimated duration of the work done since the last progress report. It is calculated from
    /// the amount of work, not read from a clock.
    unreported_picoseconds: u64,
    /// Generations computed since the last progress report, summed over the boards.
    unreported_generations: u128,
}

struct GroupMemory {
    group: Group,
    /// Temporary storage. It holds either a copy of the boards in `group`, or their populations.
    scratch: Words,
}

impl Worker {
    /// Creates a worker that stays within the memory limit of `config`. If memory is short, the
    /// worker steps boards one at a time instead of in groups. If that is not enough, it also
    /// disables cycle detection.
    pub(crate) fn new(kernel: Kernel, config: &Config, plan: &Plan<'_>) -> Result<Self> {
        let Plan { width, height, edges, .. } = *plan;
        let stepper = Stepper::new(kernel, config.rule());
        // Stepping a group of boards together needs three buffers of `Group::bytes` each: the
        // cells, a scratch copy, and a snapshot for cycle detection. The factor is 4 so that a
        // quarter of the limit is left for stepping a board alone.
        let has_group = is_worth_groups(width, height, plan.pairing.len())
            && 4 * Group::bytes(&stepper, width, height) <= config.memory_limit();
        let mut group = None;
        if has_group {
            let cells = Group::new(stepper, width, height, edges)?;
            group = Some(GroupMemory { scratch: Words::new(cells.bits().len())?, group: cells });
        }

        // Cycle detection on a single board needs a snapshot half the size of the board's
        // `Workspace`. It is therefore enabled only if the workspace fits in two thirds of the
        // memory limit.
        let two_thirds = config.clone().with_memory_limit(config.memory_limit() / 3 * 2);
        let (board, can_snapshot) = match Workspace::with_kernel(&two_thirds, kernel) {
            Ok(board) => (board, true),
            Err(_) => (Workspace::with_kernel(config, kernel)?, false),
        };
        Ok(Self {
            kernel,
            current: CurrentJob::default(),
            population: 0,
            group,
            board,
            board_rule: config.rule(),
            cycles: CycleDetector::new(can_snapshot),
            unreported_picoseconds: 0,
            unreported_generations: 0,
        })
    }

    pub(crate) fn group_capacity(&self) -> Option<usize> {
        self.group.as_ref().map(|memory| memory.group.capacity())
    }

    /// Returns the maximum length of the slice that [`bits`](Self::bits) returns.
    pub(crate) fn max_words(&self) -> usize {
        let of_a_group = self.group.as_ref().map_or(0, |memory| memory.group.bits().len());
        of_a_group.max(self.board.loaded_bits().len())
    }

    pub(crate) fn run<T: Value>(
        &mut self,
        plan: &Plan<'_>,
        job: &Job,
        buffers: &Buffers<'_, T>,
        report: Report<'_>,
    ) -> ControlFlow<()> {
        let input = match buffers {
            Buffers::InPlace(boards) => Input::InPlace(boards),
            Buffers::Cells { boards, .. } | Buffers::Populations { boards, .. } => {
                Input::Boards(boards)
            }
        };
        self.load(plan, job, input);
        let boards = job.boards();
        if !plan.lengths.is_empty() {
            let lengths: Vec<u64> = boards.iter().map(|&board| plan.length(board)).collect();
            self.advance_each(&lengths, report)?;
            return self.record(plan, 0, boards, buffers, report);
        }
        let mut generation = 0;
        for (frame, target) in plan.frames().enumerate() {
            self.advance(generation, target, report)?;
            generation = target;
            self.record(plan, frame, boards, buffers, report)?;
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn load<T: Value>(&mut self, plan: &Plan<'_>, job: &Job, input: Input<'_, '_, T>) {
        let boards = job.boards();
        let is_group = matches!(job, Job::Group(_));
        let under_life = cost::picoseconds_per_generation(plan.width, plan.height, boards.len());
        self.current = CurrentJob {
            is_group,
            boards: boards.len(),
            lanes: self.group_capacity().filter(|_| is_group).map_or(1, |capacity| capacity / 64),
            picoseconds_per_generation: under_life
                .saturating_mul(cost::relative_cost(*plan.rule(boards[0]))),
        };
        match &mut self.group {
            Some(memory) if is_group => {
                memory.load(plan, boards, input);
                self.cycles.restart(GROUP_CYCLE_CHECK_INTERVAL);
            }
            _ => {
                self.load_alone(plan, boards[0], input);
                self.cycles.restart(BOARD_CYCLE_CHECK_INTERVAL);
            }
        }
    }

    pub(crate) fn places(&self, places: impl IntoIterator<Item = usize>) -> Places {
        Places::new(self.current.lanes, places)
    }

    /// Returns the cells of the currently loaded boards, at one bit per cell.
    pub(crate) fn bits(&self) -> &[u64] {
        match &self.group {
            Some(memory) if self.current.is_group => memory.group.bits(),
            _ => self.board.loaded_bits(),
        }
    }

    /// Returns the population of each currently loaded board.
    pub(crate) fn populations(&mut self) -> &[u64] {
        match &mut self.group {
            Some(GroupMemory { group, scratch }) if self.current.is_group => {
                group.count(&mut scratch[..group.capacity()]);
                &scratch[..self.current.boards]
            }
            _ => {
                self.population = self.kernel.count_ones(self.board.loaded_bits());
                std::slice::from_ref(&self.population)
            }
        }
    }

    /// Advances the loaded boards by one generation, without cycle detection.
    ///
    /// The step is not counted as progress, because the caller is searching for a period and does
    /// not know how many steps it needs. `report` is still called periodically, so that the run can
    /// be cancelled.
    pub(crate) fn step(&mut self, report: Report<'_>) -> ControlFlow<()> {
        match &mut self.group {
            Some(memory) if self.current.is_group => memory.group.step(1),
            _ => self.board.advance_loaded(1),
        }
        self.report_if_due(self.current.picoseconds_per_generation, report)
    }

    /// Advances each loaded board by its own number of generations, given in `lengths`. The boards
    /// must not have been stepped since they were loaded.
    ///
    /// Boards that are loaded as a group share SIMD vectors, so one cannot stop while the others
    /// continue. Each board is therefore copied to the scratch buffer when it reaches its target
    /// generation, and copied back at the end.
    pub(crate) fn advance_each(&mut self, lengths: &[u64], report: Report<'_>) -> ControlFlow<()> {
        let mut shortest_first: Vec<usize> = (0..lengths.len()).collect();
        shortest_first.sort_by_key(|&place| lengths[place]);
        let mut generation = 0;
        for class in shortest_first.chunk_by(|&one, &other| lengths[one] == lengths[other]) {
            self.advance(generation, lengths[class[0]], report)?;
            generation = lengths[class[0]];
            let arrived = self.places(class.iter().copied());
            if let Some(memory) = self.group.as_mut().filter(|_| self.current.is_group) {
                arrived.copy(memory.group.bits(), &mut memory.scratch);
            }
        }
        if let Some(memory) = self.group.as_mut().filter(|_| self.current.is_group) {
            memory.group.set_bits(&memory.scratch);
        }
        ControlFlow::Continue(())
    }

    fn advance(&mut self, mut generation: u64, target: u64, report: Report<'_>) -> ControlFlow<()> {
        let CurrentJob { is_group, boards, picoseconds_per_generation, .. } = self.current;
        let between_polls =
            (PICOSECONDS_BETWEEN_POLLS / picoseconds_per_generation).max(GENERATIONS_PER_PACKING);
        while generation < target {
            let before = generation;
            generation = self.cycles.skip(generation, target);
            let until_check = self.cycles.until_next_check(generation);
            let steps = (target - generation).min(until_check).min(between_polls);
            generation += steps;
            let bits = match &mut self.group {
                Some(GroupMemory { group, .. }) if is_group => {
                    group.step(steps);
                    group.bits()
                }
                _ => {
                    self.board.advance_loaded(steps);
                    self.board.loaded_bits()
                }
            };
            self.cycles.check(generation, bits);
            self.unreported_generations += u128::from(generation - before) * boards as u128;
            self.report_if_due(picoseconds_per_generation.saturating_mul(steps), report)?;
        }
        ControlFlow::Continue(())
    }

    fn record<T: Value>(
        &mut self,
        plan: &Plan<'_>,
        frame: usize,
        boards: &[usize],
        buffers: &Buffers<'_, T>,
        report: Report<'_>,
    ) -> ControlFlow<()> {
        let first = frame * plan.pairing.len();
        let mut picoseconds = self.current.picoseconds_per_generation;
        match buffers {
            Buffers::InPlace(frames) | Buffers::Cells { frames, .. } => {
                self.record_cells(first, boards, frames);
                picoseconds = picoseconds.saturating_mul(GENERATIONS_PER_PACKING);
            }
            Buffers::Populations { counts, .. } => {
                counts.scatter(first, boards, self.populations())
            }
        }
        self.report_if_due(picoseconds, report)
    }

    /// Copies the loaded boards to the output buffer `frames`, which is treated as an array of
    /// boards. `boards` lists their indices in the batch. The board with index `b` goes to element
    /// `first + b` of that array.
    fn record_cells<T: Value>(
        &mut self,
        first: usize,
        boards: &[usize],
        frames: &SharedSlice<'_, T>,
    ) {
        match &mut self.group {
            Some(GroupMemory { group, scratch }) if self.current.is_group => {
                group.copy_as_boards(scratch);
                frames.for_each_contiguous(first, boards, |position, cells| {
                    group.unpack_copy(&scratch[position..], cells);
                });
            }
            _ => frames.for_each_contiguous(first, boards, |_, cells| self.board.store(cells)),
        }
    }

    /// Adds `picoseconds`, the estimated duration of some finished work, to a running total. Calls
    /// `report` and resets the total when it reaches `PICOSECONDS_BETWEEN_POLLS`.
    fn report_if_due(&mut self, picoseconds: u64, report: Report<'_>) -> ControlFlow<()> {
        self.unreported_picoseconds = self.unreported_picoseconds.saturating_add(picoseconds);
        if self.unreported_picoseconds < PICOSECONDS_BETWEEN_POLLS {
            return ControlFlow::Continue(());
        }
        self.unreported_picoseconds = 0;
        report(std::mem::take(&mut self.unreported_generations))
    }

    fn load_alone<T: Value>(&mut self, plan: &Plan<'_>, board: usize, input: Input<'_, '_, T>) {
        let rule = *plan.rule(board);
        if rule != self.board_rule {
            self.board.set_rule(rule);
            self.board_rule = rule;
        }
        match input {
            Input::InPlace(boards) => {
                boards.for_each_contiguous(0, &[board], |_, cells| self.board.load(cells));
            }
            Input::Boards(boards) => self.board.load(cells_of(plan, boards, board)),
        }
    }
}

/// Records whether the worker has loaded a single board or a group of boards that are stepped
/// together. The worker uses this to choose the right buffer and to time its progress reports.
#[derive(Default)]
struct CurrentJob {
    is_group: bool,
    boards: usize,
    /// Number of 64-bit words in a SIMD vector if the job is a group of boards, or 1 if it is a
    /// single board.
    lanes: usize,
    picoseconds_per_generation: u64,
}

impl GroupMemory {
    fn load<T: Value>(&mut self, plan: &Plan<'_>, boards: &[usize], input: Input<'_, '_, T>) {
        self.group.set_rules(boards.iter().map(|&board| plan.rule(board)));
        // The new boards may not fill the group. Clear it first, because old boards left in the
        // unused positions would keep changing and delay cycle detection.
        self.group.clear();
        match input {
            Input::InPlace(all) => all.for_each_contiguous(0, boards, |position, cells| {
                self.group.pack(position, cells.chunks(plan.board_len()));
            }),
            Input::Boards(all) => {
                self.group.pack(0, boards.iter().map(|&board| cells_of(plan, all, board)));
            }
        }
        self.group.transpose();
    }
}

fn cells_of<'a, T>(plan: &Plan<'_>, boards: &'a [T], board: usize) -> &'a [T] {
    &boards[plan.pairing.board(board) * plan.board_len()..][..plan.board_len()]
}
