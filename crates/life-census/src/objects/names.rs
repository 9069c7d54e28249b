//! Common names of the most frequent objects in Conway's Life (B3/S23).

/// The code reported for the slowest kind of unbounded growth. This constant and the next four
/// describe patterns that could not be divided into periodic objects. The `zz_` codes are listed
/// from slowest to fastest growth.
pub(crate) const REPLICATOR: &str = "zz_REPLICATOR";
pub(crate) const LINEAR: &str = "zz_LINEAR";
pub(crate) const EXPLOSIVE: &str = "zz_EXPLOSIVE";
pub(crate) const QUADRATIC: &str = "zz_QUADRATIC";
pub(crate) const UNSETTLED: &str = "PATHOLOGICAL";

/// Well-known objects, as `(apgcode, common name)`. An apgcode is an object's canonical identifier
/// in the Catagolue database.
pub const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xp2_7", "blinker"),
    ("xs6_696", "beehive"),
    ("xq4_153", "glider"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xp2_7e", "toad"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xp2_318c", "beacon"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xs7_178c", "eater 1"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xs14_69bqic", "paperclip"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xs8_35ac", "long ship"),
    ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bipond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs9_4aar", "hat"),
    ("xs10_35ako", "very long ship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xs9_25ako", "very long boat"),
    ("xs8_178k8", "tub with tail"),
    ("xs12_raar", "mirrored table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xs8_312ko", "canoe"),
    ("xs16_j1u0696z11", "beehive on dock"),
    ("xs14_6970796", "cis-mirrored bun"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs10_32qr", "block on table"),
    ("xs14_j1u066z11", "block on dock"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs17_2ege1ege2", "twin hat"),
    ("xs10_69ar", "loop"),
    ("xs7_3lo", "long snake"),
    ("xs14_69bo8a6", "fourteener"),
    ("xs14_39e0e93", "bookends"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs11_g0s453z11", "elevener"),
    ("xs20_3lkkl3z32w23", "mirrored dock"),
    ("xs12_330f96", "block on cap"),
    ("xs8_32qk", "hook with tail"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_rhewehr", "spark coil"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
    ("yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03", "Gosper glider gun"),
    ("yl120_1_5_a8951180f5834d06046b5b3407a1c16a", "Simkin glider gun"),
    (REPLICATOR, "growth like a replicator's"),
    (LINEAR, "irregular linear growth"),
    (EXPLOSIVE, "faster than linear growth"),
    (QUADRATIC, "quadratic growth"),
    (UNSETTLED, "unidentified"),
];

pub(crate) fn name_of(code: &str) -> Option<&'static str> {
    NAMES.iter().find(|&&(known, _)| known == code).map(|&(_, name)| name)
}

#[cfg(test)]
mod tests {
    use life_core::Rule;
    use life_io::Document;

    #[test]
    fn every_named_code_is_canonical() {
        for (code, name) in super::NAMES.iter().filter(|(code, _)| code.starts_with('x')) {
            let document: Document = code.parse().unwrap();
            let turned = document.pattern().rotate_clockwise().unwrap();
            assert_eq!(crate::apgcode(&turned, Rule::LIFE).unwrap(), *code, "{name}");
        }
    }
}
