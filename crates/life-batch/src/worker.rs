//! One thread's working memory, which takes a job's boards through all their generations.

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

/// The generations between checks of a group for a cycle. Most checks end at the first cell.
const GROUP_CYCLE_CHECK_INTERVAL: u64 = 4;

/// The same for a single board, which is quicker in long calls. Most common periods divide this.
const BOARD_CYCLE_CHECK_INTERVAL: u64 = 960;

/// Where the boards come from, and where each frame goes.
pub(crate) enum Buffers<'a, T> {
    InPlace(SharedSlice<'a, T>),
    Cells { boards: &'a [T], frames: SharedSlice<'a, T> },
    Populations { boards: &'a [T], counts: SharedSlice<'a, u64> },
}

/// Where the boards come from.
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
    /// Room for the count of a single board.
    population: u64,
    cycles: CycleDetector,
    /// The estimated time since the last report.
    unreported_picoseconds: u64,
    /// The generations since then, summed over the boards.
    unreported_generations: u128,
}

struct GroupMemory {
    group: Group,
    /// Room for the group's cells as boards, or for their counts.
    scratch: Words,
}

impl Worker {
    /// Within the memory limit of `config`, it does without groups, and then without finding cycles.
    pub(crate) fn new(kernel: Kernel, config: &Config, plan: &Plan<'_>) -> Result<Self> {
        let Plan { width, height, edges, .. } = *plan;
        let stepper = Stepper::new(kernel, config.rule());
        // A group needs three buffers of this size: its cells, a scratch copy, and a snapshot for
        // finding cycles. The fourth share is left for a single board.
        let has_group = is_worth_groups(width, height, plan.pairing.len())
            && 4 * Group::bytes(&stepper, width, height) <= config.memory_limit();
        let mut group = None;
        if has_group {
            let cells = Group::new(stepper, width, height, edges)?;
            group = Some(GroupMemory { scratch: Words::new(cells.bits().len())?, group: cells });
        }

        // A board's earlier state is half as large as its workspace.
        let two_thirds = config.clone().with_memory_limit(config.memory_limit() / 3 * 2);
        let (board, has_room) = match Workspace::with_kernel(&two_thirds, kernel) {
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
            cycles: CycleDetector::new(has_room),
            unreported_picoseconds: 0,
            unreported_generations: 0,
        })
    }

    pub(crate) fn group_capacity(&self) -> Option<usize> {
        self.group.as_ref().map(|memory| memory.group.capacity())
    }

    /// The most words that [`bits`](Self::bits) can have.
    pub(crate) fn most_words(&self) -> usize {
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
                .saturating_mul(cost::slowness(*plan.rule(boards[0]))),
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

    /// The cells of the job, a bit for each.
    pub(crate) fn bits(&self) -> &[u64] {
        match &self.group {
            Some(memory) if self.current.is_group => memory.group.bits(),
            _ => self.board.loaded_bits(),
        }
    }

    /// The live cells of each board of the job.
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

    /// One generation, which skips nothing and counts as no progress.
    pub(crate) fn step(&mut self, report: Report<'_>) -> ControlFlow<()> {
        match &mut self.group {
            Some(memory) if self.current.is_group => memory.group.step(1),
            _ => self.board.advance_loaded(1),
        }
        self.report_if_due(self.current.picoseconds_per_generation, report)
    }

    /// Advances each board that was just loaded by its own number of generations. A group goes on as
    /// a whole, so each board is set aside when it gets there.
    pub(crate) fn advance_each(&mut self, lengths: &[u64], report: Report<'_>) -> ControlFlow<()> {
        let mut shortest_first: Vec<usize> = (0..lengths.len()).collect();
        shortest_first.sort_by_key(|&place| lengths[place]);
        let mut generation = 0;
        for alike in shortest_first.chunk_by(|&one, &other| lengths[one] == lengths[other]) {
            self.advance(generation, lengths[alike[0]], report)?;
            generation = lengths[alike[0]];
            let arrived = self.places(alike.iter().copied());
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

    /// `first` is the number in the result of the frame's first board.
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

    /// Counts time that was spent, and reports once there has been enough.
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

/// What is being advanced.
#[derive(Default)]
struct CurrentJob {
    is_group: bool,
    boards: usize,
    /// The words of a vector in a group, and else 1.
    lanes: usize,
    picoseconds_per_generation: u64,
}

impl GroupMemory {
    fn load<T: Value>(&mut self, plan: &Plan<'_>, boards: &[usize], input: Input<'_, '_, T>) {
        self.group.set_rules(boards.iter().map(|&board| plan.rule(board)));
        // Earlier boards in the unused places would delay a repeat.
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
