//! Tests the registry's errors for engines that are unknown or disabled. CI also runs these tests
//! without the default Cargo features.

use life_engines::{ErrorKind, Registry};

/// Each engine's name, the Cargo feature that provides it, and whether that feature is enabled.
const ENGINES: [(&str, &str, bool); 7] = [
    ("inplace", "inplace", cfg!(feature = "inplace")),
    ("inplace-signed", "inplace", cfg!(feature = "inplace")),
    ("rowbuffer", "rowbuffer", cfg!(feature = "rowbuffer")),
    ("parallel", "parallel", cfg!(feature = "parallel")),
    ("bitpacked", "bitpacked", cfg!(feature = "bitpacked")),
    ("sparse", "sparse", cfg!(feature = "sparse")),
    ("hashlife", "hashlife", cfg!(feature = "hashlife")),
];

fn error_message(registry: &Registry, name: &str) -> String {
    let error = registry.get(name).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    error.to_string()
}

#[test]
fn an_engine_is_available_or_the_error_names_its_feature() {
    let registry = Registry::builtin();
    for (name, feature, is_on) in ENGINES {
        if is_on {
            assert_eq!(registry.get(name).unwrap().name(), name);
        } else {
            let expected =
                format!("the engine `{name}` needs the `{feature}` feature of life-engines");
            assert_eq!(error_message(&registry, name), expected);
        }
    }
}

#[test]
fn auto_needs_another_engine() {
    let registry = Registry::builtin();
    if ENGINES.iter().any(|&(_, _, is_on)| is_on) {
        assert_eq!(registry.get("auto").unwrap().name(), "auto");
    } else {
        assert!(error_message(&registry, "auto").contains("needs the feature of another engine"));
    }
}

#[test]
fn any_other_name_is_unknown() {
    let registry = Registry::builtin();
    let message = error_message(&registry, "quick");
    assert!(message.starts_with("unknown engine \"quick\""), "{message}");
    for factory in &registry {
        assert!(message.contains(factory.name()), "{message}");
    }
}
