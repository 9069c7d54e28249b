//! The native extension module of the Python package. The Python code in `python/` wraps this
//! module, validates arguments and holds the user documentation.

#![forbid(unsafe_code)]

mod arrays;
mod errors;
mod memory;
mod pictures;
mod runs;
mod search;
mod source;
mod universe;
mod work;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{advance, advance_into};
    #[pymodule_export]
    use crate::memory::free_memory;
    #[pymodule_export]
    use crate::pictures::{Picture, replace_file, sheet};
    #[pymodule_export]
    use crate::runs::Run;
    #[pymodule_export]
    use crate::search::Search;
    #[pymodule_export]
    use crate::source::Source;
    #[pymodule_export]
    use crate::universe::Universe;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::work::record_process_id();
        crate::arrays::load_numpy(module.py())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
