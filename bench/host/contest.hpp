// A contest is one operation done by tinylimb and by its peers, on the same inputs.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/gmp.hpp"
#include "tinylimb/detail/core/status.hpp"

namespace bench {

struct contender {
  // The loop is compiled around `once`, so that a short operation pays for no indirect call.
  template <class Once>
  contender(std::string called, const Once& once)
      : name(std::move(called)), repeat([once](size_t times) {
          for (; times != 0; --times) {
            once();
            benchmark::ClobberMemory();
          }
        }) {}

  std::string name;
  std::function<void(size_t)> repeat;
};

struct race {
  // Times the contenders, of which the first is ours, and prints a row for each of the others. One call of a
  // contender does so many `items`, and the times printed are for one of those.
  void operator()(const std::vector<contender>& contenders, size_t items = 1) const {
    run(contenders, items);
  }

  std::function<void(const std::vector<contender>&, size_t)> run;
  bool is_timed;  // if not, only the results are checked
};

// Items in a batch of powers. More would only lengthen a run, which a busy machine is then likelier to
// disturb.
constexpr size_t batch_items = 16;

// `run` makes the inputs, starts the race, and then checks what every contender wrote.
struct contest {
  std::string operation;
  std::function<void(const race&)> run;
};

std::vector<contest> arithmetic_contests();
std::vector<contest> number_contests();
std::vector<contest> paillier_contests();
std::vector<contest> rsa_contests();
std::vector<contest> curve_contests();
std::vector<contest> elgamal_contests();
std::vector<contest> signature_contests();
std::vector<contest> sweep_contests();

inline void expect(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("failed: ") + what);
}

inline void expect_ok(tinylimb::status outcome) {
  expect(outcome == tinylimb::status::ok, tinylimb::status_name(outcome));
}

// Random bytes from a buffer, so that no generator is timed.
class buffered_random {
 public:
  buffered_random() : bytes_(size_t{1} << 16) { test::seeded_random(7).fill(bytes_.data(), bytes_.size()); }

  bool fill(uint8_t* out, size_t size) {
    if (size > bytes_.size() - used_) used_ = 0;
    std::copy_n(&bytes_[used_], size, out);
    used_ += size;
    return true;
  }

 private:
  test::bytes bytes_;
  size_t used_ = 0;
};

}  // namespace bench
