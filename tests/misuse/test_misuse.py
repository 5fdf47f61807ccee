"""Misuse does not compile, and the first error says why. The same code, put right, compiles."""

import os
import re
import subprocess

import pytest

COMPILERS = {
    "avr-gcc": "avr-g++ -std=gnu++11 -mmcu=atmega128",
    "gcc": "g++ -std=c++17",
    "msp430-clang": "clang++-19 -std=c++11 --target=msp430 -ffreestanding -DTINYLIMB_MSP430_MULTIPLIER=16",
}

COMMON = """
namespace tl = tinylimb;
using tl::status;
struct source { bool fill(uint8_t*, size_t); } rng;
struct record { static tl::flash_bytes locate(); };
uint8_t data[64];
void use(status);
void send(const void*);
"""

# For each header: what its cases share, and the cases. «wrong|right» marks the mistake.
AREAS = {
    "paillier": (
        """using namespace tl::paillier;
        public_key<1024> key; private_key<1024> secret; public_key<2048> longer;
        tl::in_flash<fast_key<1024>, record> stored;
        ciphertext<1024> c; blinder<1024> ready; blinder<2048> other_blinder; full_workspace<1024> room;
        workspace<256, tl::compact> small; int32_t total;""",
        [
            ("blinder<1024>«|&» copy = ready;", "deleted.*blinder|blinder.*deleted"),
            ("blinder<1024> spare; «spare = ready|(void)spare»;", "deleted"),
            ("use(encrypt(c, «longer|key», 5, rng, room));", "its size is not that"),
            ("use(encrypt(c, key, 5, «other_blinder|ready», room));", "blinder's size"),
            ("use(encrypt(c, key, 5, rng, «small|room»));", "workspace is too small"),
            ("workspace<1024, tl::compact> lean; use(add(c, key, c, c, «small|lean»));", "too small"),
            ("use(encrypt(c, key, «0.5|5», rng, room));", "integer"),
            ("use(encrypt(c, «5, key|key, 5», rng, room));", "not a key"),
            ("source* from = &rng; use(encrypt(c, key, 5, «|*»from, room));", "source of randomness"),
            ("use(decrypt(total, «key|secret», c, room));", "private key"),
            ("«float|int» sum; use(decrypt(sum, secret, c, room));", "integer"),
            ("use(encrypt(c, stored, 5, rng, room)); send(«stored|c.data()»);", "in_flash.*const void|send"),
            ("«const uint8_t*|tl::flash_bytes» at = record::locate(); (void)at;", "conver.*const uint8_t"),
            ("«|use»(encrypt(c, key, 5, rng, room));", "ignoring return value"),
        ],
    ),
    "elgamal": (
        """using namespace tl::elgamal;
        public_key<tl::p256> key; private_key<tl::p256> secret; public_key<tl::secp256k1> other;
        ciphertext<tl::p256> c; blinder<tl::p256> ready; blinder<tl::secp256k1> other_blinder;
        workspace<tl::p256> room; workspace<tl::legacy::secp112r1, tl::compact> small; int32_t total;""",
        [
            ("blinder<tl::p256>«|&» copy = ready;", "deleted.*blinder|blinder.*deleted"),
            ("use(encrypt(c, «other|key», 5, rng, room));", "another curve"),
            ("use(encrypt(c, key, 5, «other_blinder|ready», room));", "another curve"),
            ("use(encrypt(c, key, 5, rng, «small|room»));", "workspace is too small"),
            ("use(encrypt(c, key, «0.5|5», rng, room));", "built-in integer"),
            ("use(encrypt(c, «5|key», 5, rng, room));", "not a key"),
            ("use(decrypt(total, «key|secret», c, 0, 9, room));", "private key"),
            ("workspace<tl::«legacy::sect283k1|p256»> old; (void)old;", "ECDH only"),
        ],
    ),
    "ecdh": (
        """using namespace tl::ecdh;
        private_key<tl::p256> own; public_key<tl::p256> peer; public_key<tl::secp256k1> other;
        shared_secret<tl::p256> shared; workspace<tl::p256> room;""",
        [
            ("use(derive(shared, own, «other|peer», room));", "another curve"),
            ("use(derive(shared, «peer, own|own, peer», room));", "private key"),
            (
                'struct mine : tl::p256 { static constexpr const char* b() { return "«0x|»5AC6"; } };'
                "(void)sizeof(public_key<mine>);",
                "hex digits alone",
            ),
        ],
    ),
    "curves": (
        """struct sound {
          static constexpr const char* p() { return "DB7C2ABF62E35E668076BEAD208B"; }
          static constexpr const char* a() { return "-3"; }
          static constexpr const char* b() { return "659EF8BA043916EEDE8911702B22"; }
          static constexpr const char* gx() { return "09487239995A5EE76B55F9C2F098"; }
          static constexpr const char* gy() { return "A89CE5AF8724C0A23E0E0FF77500"; }
          static constexpr const char* n() { return "DB7C2ABF62E35E7628DFAC6561C5"; }
        };
        #define WITH(name, text) \\
          struct own : sound { static constexpr const char* name() { return text; } }; \\
          (void)sizeof(tl::prime_curve<own>);""",
        [
            ('WITH(b, "«0x|»7")', "hex digits"),
            ('WITH(a, "-«1|3»")', "hex digits"),
            ('WITH(p, "DB7C2ABF62E35E668076BEAD20«|8B»")', "112 to 521 bits"),
            ('WITH(p, "DB7C2ABF62E35E668076BEAD208«A|B»")', "odd primes"),
            ('WITH(gx, "DB7C2ABF62E35E668076BEAD208«B|A»")', "below p"),
            ('WITH(n, "«C|D»B7C2ABF62E35E7628DFAC6561C5")', "not the order"),
            ('WITH(n, "DB7C2ABF62E35E«668076BEAD208B|7628DFAC6561C5»")', "anomalous"),
            ("(void)sizeof(tl::prime_curve<sound, «13|128»>);", "128 to 255"),
        ],
    ),
    "ecdsa": (
        """using namespace tl::ecdsa; using old = tl::legacy::sect163k1; workspace<tl::p521> room;""",
        [
            ("workspace<«old|tl::p256»> other; (void)other;", "ECDH only"),
            ("tl::ec::point<«old|tl::p256»> p; (void)p;", "ECDH only"),
            (
                "private_key<«old|tl::p256»> key; signature<decltype(key)::curve> out;"
                "use(sign(out, key, data, 3, room));",
                "ECDH only",
            ),
        ],
    ),
    "rsa": (
        """using namespace tl::rsa;
        private_key<2048> secret; public_key<2048> key; signature<2048> out; signature<1024> shorter;
        workspace<2048> room; workspace<512, tl::compact> small;""",
        [
            ("use(sign_pkcs1(«shorter|out», secret, data, 3, room));", "Bits"),
            ("use(sign_pkcs1(out, «key|secret», data, 3, room));", "private.key"),
            ("use(sign_pkcs1(out, secret, data, 3, «small|room»));", "workspace is too small"),
        ],
    ),
    "metering": (
        """using namespace tl::metering;
        tl::in_flash<tl::paillier::fast_key<1024>, record> key; tl::in_flash<layout<2>, record> shape;
        message<296> out; tl::paillier::workspace<1024> room; int16_t whole[2], three[3]; float real[2];""",
        [
            ("use(encrypt(out, key, shape, «real|whole», stamp(1), rng, room));", "a reading is an integer"),
            ("use(encrypt(out, key, shape, whole, stamp(1), «room, rng|rng, room»));", "not a workspace"),
            (
                "use(encrypt(out, key, shape, «three|whole», stamp(1), rng, room));",
                "one reading for each field",
            ),
        ],
    ),
    "policies": (
        """using namespace tl::literals;
        tl::integer<64> a; tl::integer<128> wide; tl::odd_modulus<512> m; tl::modular<512> x;
        tl::modular_workspace<512> room; tl::modular_workspace<64> small;""",
        [
            ("a = «0x1|0x»0000000000000000_big;", "does not fit"),
            ("a = 0x1«p8|00»_big;", "whole number"),
            ("a = 1«e3|000»_big;", "whole number"),
            ("a = 1«.5|»_big;", "whole number"),
            ("a = 1844674407370955161«6|5»_big;", "does not fit"),
            ("a += «0x1|0x»0000000000000000_big;", "does not fit"),
            ("a = «0.5|5»;", "double|no viable overloaded"),
            ("a = «|tl::integer<64>»(wide);", "operator=|no viable overloaded"),
            ("multiply(«a|wide», a, a);", "as many bits as both factors"),
            ("tl::fixed_modular<decltype(«0x10_big|0x11_big»)> y; (void)y;", "odd and above 1"),
            ("x = tl::modular<512>(1, «tl::odd_modulus<512>(7)|m»);", "deleted"),
            ("use(power(x, x, 3, «small|room»));", "workspace is too small"),
        ],
    ),
}
MISTAKE = re.compile(r"«(.*?)\|(.*?)»")


@pytest.fixture(params=os.environ["COMPILERS"].split(","))
def errors(request):
    def errors_in(header, bodies):
        functions = "".join(f"void case_{number}() {{ {body} }}\n" for number, body in enumerate(bodies))
        source = f"#include <tinylimb/{header}.hpp>\n{COMMON}{AREAS[header][0]}\n{functions}"
        flags = [f"-I{os.environ['TINYLIMB_SOURCE']}/include", "-Werror=unused-result", "-fno-exceptions"]
        flags += ["-S", "-o", os.devnull]  # with -fsyntax-only, avr-g++ 5.4 instantiates no function
        command = [*COMPILERS[request.param].split(), *flags, "-xc++", "-"]
        done = subprocess.run(command, input=source, text=True, capture_output=True, check=False)
        found = re.findall(r"error: (.*)", done.stderr)
        assert bool(found) == (done.returncode != 0)
        return found

    return errors_in


@pytest.mark.parametrize("header", AREAS)
def test_the_controls_compile(errors, header):
    assert errors(header, [MISTAKE.sub(r"\2", code) for code, _ in AREAS[header][1]]) == []


@pytest.mark.parametrize(
    ("header", "code", "message"), [(header, *case) for header, (_, cases) in AREAS.items() for case in cases]
)
def test_misuse_is_refused(errors, header, code, message):
    found = errors(header, [MISTAKE.sub(r"\1", code)])
    assert found and re.search(message, found[0]), found


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "static tl::modular<4096> y; static tl::modular_workspace<4096> big;"
            "use(tl::power<tl::policy::fixed_window<«8|1»>>(y, y, 3, big));",
            "workspace is too small",
        ),
        ("(void)sizeof(tl::fixed_base<tl::modular<4096>, 64, «8|2»>);", "comb is too large"),
    ],
)
def test_a_table_whose_length_wraps_a_16_bit_size_is_refused(errors, code, message):
    has_wide_size = not errors("policies", ['static_assert(sizeof(size_t) > 2, "");'])
    assert errors("policies", [MISTAKE.sub(r"\2", code)]) == []
    found = errors("policies", [MISTAKE.sub(r"\1", code)])
    if has_wide_size and "fixed_base" in code:
        assert found == []
    else:
        assert found and re.search(message, found[0]), found
