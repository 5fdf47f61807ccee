// Trustees' parts into totals.
#pragma once

#include "approval.hpp"

namespace tinylimb::host {

/// A sum that a quorum has opened.
struct opened_sum {
  uint32_t round;
  std::string group;
  uint32_t count;  ///< of meters
  std::vector<int64_t> totals;
};

/// Checks parts, and opens each sum for which a quorum of them is right. No one trustee can stop that: what
/// is wrong is passed to on_wrong, in words that name it, and left out. For one caller at a time.
class combiner {
 public:
  combiner(committee all, const layout& shape, std::function<void(const refusal&)> on_wrong)
      : committee_(std::move(all)),
        layout_(shape),
        adapter_(detail::adapter_for<any_key>::make(committee_.key())),
        model_(detail::roll_call::model_for(committee_.key(), adapter_->facts, shape, 0)),
        on_wrong_(std::move(on_wrong)) {}

  /// Parts end to end, of any trustees, rounds and groups. A damaged frame hides the rest of its source.
  void add_all(const message_source& source, unsigned threads = 1) {
    uint64_t number = 0;
    detail::pipeline<received_part> line;
    line.read = [&](received_part& next) {
      next = {};
      next.number = ++number;
      next.examine([&] { read_frame(next.frame, source, number == 1); });
      return !next.fault && !next.frame.empty();
    };
    line.work = [&](received_part& next) {
      if (!next.frame.empty()) next.examine([&] { check(next); });
    };
    line.commit = [&](received_part& next) {
      if (next.fault) {
        on_wrong_({next.fault->code(),
                   source.name + ": part " + std::to_string(next.number) + ": " + next.fault->what()});
      } else if (!next.frame.empty()) {
        rounds_[next.round][next.group][next.sum].emplace(next.part[0], next.part);
      }
    };
    line.run(threads);
  }

  /// In ascending order of round and group. Refuses if no sum opens. One that has a quorum and will not
  /// decrypt is refused too, unless the plan has an on_refusal.
  std::vector<opened_sum> open(const decryption_plan& plan = {}) const {
    std::vector<opened_sum> opened;
    for (const auto& [round, groups] : rounds_) {
      for (const auto& [group, sums] : groups) {
        for (const auto& [sum, parts] : sums) {
          const std::string name = detail::sum_name(round, group);
          if (parts.size() < committee_.rules().quorum) {
            on_wrong_({status::no_quorum, name + ": " + lack_of_quorum(parts, sums.size() > 1)});
            continue;
          }
          try {
            opened.push_back({round, group, detail::parse_message(sum.data(), sum.size()).count, {}});
            opened.back().totals = totals_of(group, sum, parts, plan);
          } catch (const refusal& cause) {
            opened.pop_back();
            if (!plan.on_refusal) throw refusal(cause.code(), name + ": " + cause.what());
            plan.on_refusal({cause.code(), name + ": " + cause.what()});
          }
        }
      }
    }
    if (!opened.empty()) return opened;
    throw refusal(status::no_quorum, "no sum opens: each needs a quorum of right parts, from " +
                                         std::to_string(committee_.rules().quorum) + " trustees");
  }

 private:
  using bytes = std::vector<uint8_t>;
  using format = detail::part_format;
  using parts_by_trustee = std::map<unsigned, bytes>;

  struct received_part {
    uint64_t number = 0;  // in its source
    bytes frame, sum, part;
    uint32_t round = 0;
    std::string group;
    std::optional<refusal> fault;

    template <class Step>
    void examine(const Step& step) {
      try {
        if (!fault) step();
      } catch (const refusal& cause) {
        fault = cause;
      }
    }
  };

  /// Leaves `frame` empty at the end of the source.
  static void read_frame(bytes& frame, const message_source& source, bool is_first) {
    const auto read_up_to = [&](size_t wanted) {
      size_t there = frame.size();
      frame.resize(wanted);
      for (size_t got = 1; got != 0 && there < wanted; there += got)
        got = source.read(&frame[there], wanted - there);
      frame.resize(there);
    };
    read_up_to(format::at_group);
    if (frame.empty() && is_first) throw refusal(status::invalid_length, "the file is empty");
    if (frame.empty()) return;
    format::require_start(frame.data(), frame.size(), format::at_group, format::part_mark);
    const size_t size = detail::get_big_endian<uint32_t>(&frame[format::at_size]);
    located([&] { return wrong_part_of(frame); },
            [&] {
              if (size < format::at_group || size > format::max_size)
                throw refusal(status::damaged_message, "its size is impossible");
              read_up_to(size);
              detail::require_whole(size, frame.size());
            });
  }

  static std::string wrong_part_of(const bytes& frame) {
    return "the part of trustee " + std::to_string(frame[format::at_trustee]) + " is wrong";
  }

  void check(received_part& next) const {
    const bytes& frame = next.frame;
    located([&] { return wrong_part_of(frame); },
            [&] {
              if (!std::equal(committee_.id().begin(), committee_.id().end(), &frame[format::at_committee]))
                throw refusal(status::wrong_key,
                              "made in another committee, " + format::short_id(&frame[format::at_committee]));
              const size_t at_sum =
                  format::at_group + size_t{detail::get_big_endian<uint16_t>(&frame[format::at_group_bytes])};
              detail::require_whole(at_sum + detail::message_format::header_bytes, frame.size());
              const size_t at_values =
                  at_sum + detail::parse_frame_header(&frame[at_sum], frame.size() - at_sum).size;
              detail::require_whole(at_values, frame.size());
              next.group.assign(&frame[format::at_group], &frame[at_sum]);
              next.sum.assign(&frame[at_sum], frame.data() + at_values);
              next.part = {frame[format::at_trustee]};
              next.part.insert(next.part.end(), frame.data() + at_values, frame.data() + frame.size());

              const metering::summary header = detail::parse_message(next.sum.data(), next.sum.size());
              metering::summary model = model_;
              next.round = model.stamp.round = header.stamp.round;
              adapter_->require_key(header);
              detail::require_alike(model, header, metering::rounds::same);
              if (!detail::decryption_of(committee_, next.group, next.sum).is_right(next.part))
                throw refusal(status::wrong_part, "its proof fails");
            });
  }

  std::string lack_of_quorum(const parts_by_trustee& parts, bool has_rival) const {
    std::string words =
        has_rival ? "a sum that differs from other trustees' stays shut" : "the sum stays shut";
    words += ": it has no quorum of " + std::to_string(committee_.rules().quorum) + ", but only";
    for (const auto& each : parts)
      words +=
          (each.first == parts.begin()->first ? " trustee " : " and trustee ") + std::to_string(each.first);
    return words;
  }

  std::vector<int64_t> totals_of(const std::string& group, const bytes& sum, const parts_by_trustee& parts,
                                 const decryption_plan& plan) const {
    std::vector<bytes> right;
    for (const auto& each : parts) right.push_back(each.second);
    const std::vector<bytes> opened = detail::decryption_of(committee_, group, sum).combine(right);
    const uint32_t count = detail::parse_message(sum.data(), sum.size()).count;

    detail::progress unwatched;
    detail::field_walk walk(adapter_->facts, unwatched);
    detail::require(
        walk.open(detail::byte_source::ram(detail::access::inside(layout_).data()), layout_.fields().size()));
    const detail::elgamal_adapter* const elgamal = detail::elgamal_adapter::of(*adapter_);
    const elgamal_table table = elgamal != nullptr ? elgamal->table_for(walk, count, plan) : elgamal_table();
    bytes plaintext(elgamal != nullptr ? sizeof(uint64_t) : opened[0].size());
    const auto fetch = [&](size_t index, uint64_t most) {
      if (elgamal == nullptr)
        return std::copy_n(opened[index].begin(), plaintext.size(), plaintext.begin()), status::ok;
      int64_t m = 0;
      const status found =
          detail::find_multiple(m, elgamal->curve(), opened[index], 0, static_cast<int64_t>(most), table);
      detail::put_big_endian(plaintext.data(), static_cast<uint64_t>(m));
      return found;
    };
    std::vector<int64_t> totals(layout_.fields().size());
    detail::require_opened(
        count, detail::unpack_totals(totals.data(), walk, count, plaintext.data() + plaintext.size(), fetch));
    return totals;
  }

  const committee committee_;
  const layout layout_;
  const detail::adapter_pointer adapter_;
  const metering::summary model_;
  const std::function<void(const refusal&)> on_wrong_;
  std::map<uint32_t, std::map<std::string, std::map<bytes, parts_by_trustee>, detail::name_order>> rounds_;
};

}  // namespace tinylimb::host
