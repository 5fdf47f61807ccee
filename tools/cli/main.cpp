// The command line's grammar and help.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <thread>

#include <CLI/CLI.hpp>
#include <tinylimb/host/files.hpp>

#include "errors.hpp"
#include "limits.hpp"
#include "options.hpp"
#include "output.hpp"
#include "text.hpp"

namespace tinylimb::cli {
namespace {

/// More threads than cores gain nothing. Each also reserves address space, for its stack and its own heap.
unsigned usable_threads() {
  constexpr rlim_t bytes_per_thread = rlim_t{192} << 20;
  rlimit memory = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &memory);
  const rlim_t fitting =
      std::min<rlim_t>(std::thread::hardware_concurrency(), memory.rlim_cur / bytes_per_thread);
  return static_cast<unsigned>(std::clamp<rlim_t>(fitting, 1, limits::threads));
}

/// The first files opened would take the numbers of closed standard descriptors, and get their text. These
/// stand-ins are open the wrong way round, so they fail as the closed ones would.
void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0 &&
        open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
      throw_system_error("/dev/null", "open");
  }
}

class grammar {
 public:
  grammar() {
    given_.threads = limits::threads;
    app_.set_version_flag("--version", "tinylimb " TINYLIMB_COMMAND_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Example:\n"
        "  tinylimb keygen paillier --fast -o utility.key\n"
        "  tinylimb pubkey utility.key -o utility.pub\n"
        "  tinylimb layout day.csv --skip meter --decimals 3 --min 0 --max 20 --max-count 1000 -o day.json\n"
        "  tinylimb encrypt utility.pub --layout day.json day.csv -o day.bin\n"
        "  tinylimb add utility.pub day.bin -o total.bin\n"
        "  tinylimb decrypt utility.key --layout day.json total.bin\n\n"
        "A file named - is standard input. `tinylimb COMMAND --help` explains one command.\n"
        "Exit codes: 0 done, 1 bad data, 2 bad usage, 3 a file could not be read or written.");
    for (const auto declare :
         {&grammar::keygen, &grammar::pubkey, &grammar::layout, &grammar::header, &grammar::seed,
          &grammar::enrol, &grammar::encrypt, &grammar::add, &grammar::decrypt, &grammar::split,
          &grammar::approve, &grammar::combine, &grammar::inspect}) {
      (this->*declare)();
    }
  }

  void run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return;
    } catch (const CLI::ParseError& error) {
      if (app_.get_subcommands().empty() && argc > 1 && argv[1][0] != '-') {
        throw usage_error(host::cite(argv[1]) + " is not one of the commands:" + command_names());
      }
      throw usage_error(error.what());
    }
    if (chosen_ == nullptr) throw usage_error("a command is required");
    check_paths();
    given_.threads = std::min(given_.threads, usable_threads());
    chosen_(given_);
  }

 private:
  std::string command_names() const {
    std::string names;
    for (const CLI::App* each : app_.get_subcommands({})) names += " " + each->get_name();
    return names;
  }

  void keygen() {
    command("keygen", run_keygen, "Make a private key", "paillier --fast -o utility.key");
    text("scheme", given_.scheme, "The kind of key")
        ->required()
        ->check(CLI::IsMember({"paillier", "elgamal", "ec", "rsa", "x25519"}));
    number<unsigned>("--bits", given_.bits, 1, UINT32_MAX, "Size of a Paillier or RSA modulus (2048)");
    text("--curve", given_.curve, "Curve of an elgamal or ec key (P-256)");
    number<unsigned>("--fields", given_.fields, 1, host::elgamal_multi_key::max_fields,
                     "An elgamal key with a point for each of so many fields: shorter, quicker messages");
    flag("--fast", given_.fast,
         "A Paillier key that encrypts from a table; it rests on a further assumption");
    flag("--subgroup", given_.subgroup,
         "Over twice as fast again, at 2048 or 3072 bits; it rests on the subgroup assumption");
    flag("--allow-weak", given_.allow_weak, "Allow a modulus under 2048 bits or a curve under 224");
    output()->required();
  }

  void pubkey() {
    command("pubkey", run_pubkey, "Write the public half of a key", "utility.key -o utility.pub");
    key("KEY", "A private or public key");
    output();
  }

  void layout() {
    command("layout", run_layout, "Write a layout with a field for each column of a CSV file",
            "day.csv --skip meter --decimals 3 --min 0 --max 20 --max-count 1000 -o day.json");
    text("CSV", given_.file, "Readings, or only their header")->required();
    repeated("--skip", given_.skip, "A column that holds no readings");
    repeated("--take", given_.take, "A column of readings, the others being left out")->excludes("--skip");
    number<unsigned>("--decimals", given_.decimals, 0, host::layout::max_decimals,
                     "Decimals of a reading (0)");
    text("--min", given_.min, "The least reading")->required();
    text("--max", given_.max, "The greatest reading")->required();
    number<uint32_t>("--max-count", given_.max_count, 1, UINT32_MAX, "How many readings may be added up")
        ->required();
    csv_options();
    output();
  }

  void header() {
    command("header", run_header, "Write a C++ header that keeps a key, and a layout, in flash",
            "utility.pub --name utility_key --layout day.json -o utility_key.hpp\n"
            "  tinylimb header utility.pub --format binary --layout day.json -o utility.bundle");
    key("KEY", "A private or public key");
    text("--name", given_.name, "The key's C++ name, and the start of every other name; a header needs it");
    text("--format", given_.format, "A C++ header, or a bundle to send to a device in the field (cpp)")
        ->check(CLI::IsMember({"cpp", "binary"}));
    text("--layout", given_.layout, "Also write this layout and its message type");
    number<size_t>("--table-bytes", given_.table_bytes, 0, limits::table_bytes,
                   "Most flash for tables (16384)");
    flag("--cache", given_.has_cache, "Shape a curve key's tables for a chip with a cache");
    flag("--private", given_.with_private, "Write the private key too");
    output();
  }

  void seed() {
    command("seed", run_seed, "Write one device's secret first seed record", "-o meter-17.seed");
    output()->required();
  }

  void enrol() {
    command("enrol", run_enrol, "Write a roster, and a secret record for each device in a CSV file",
            "street.csv --sender meter --relay relay --auth tag --devices devices -o street.roster");
    text("CSV", given_.file, "One row for each meter or relay")->required();
    text("--sender", given_.sender, "The column with each device's name")->required();
    text("--group", given_.group, "The column with its group");
    text("--relay", given_.relay, "The column with the name of the relay that takes its messages");
    text("--public-key", given_.public_key,
         "The column with a P-256 key that it made: in hex, or a file's name");
    text("--auth", given_.auth, "What its messages carry")
        ->required()
        ->check(CLI::IsMember({"tag", "signature"}));
    text("--roster", given_.roster, "An earlier roster, whose devices the new one keeps");
    text("--devices", given_.devices, "The folder for the devices' records")->required();
    csv_options();
    output()->required();
  }

  void encrypt() {
    command("encrypt", run_encrypt,
            "Encrypt each row of a CSV file into a message, or one number for python-paillier",
            "utility.pub --layout day.json --round 17 --sender meter day.csv -o day.bin\n"
            "  tinylimb encrypt utility.pub --format phe --value=-2.5 -o number.json");
    key("PUB", "A public or private key");
    text("CSV", given_.file, "The readings");
    text("--layout", given_.layout, "The layout of the messages");
    number<uint32_t>("--round", given_.round, 0, UINT32_MAX, "The round that the readings belong to (0)");
    text("--sender", given_.sender, "The column with each row's sender: a number, or any text");
    text("--devices", given_.devices, "Authenticate each row with its sender's record in this folder")
        ->needs("--sender");
    repeated("--where", given_.where, "Only the rows that have COLUMN=VALUE");
    flag("--skip-missing", given_.skip_missing,
         "Leave out a row whose reading is blank, NA, Null or the like");
    CLI::Option* time =
        text("--time", given_.time, "The column of times, which give the rounds")->excludes("--round");
    time->needs(
        number<uint32_t>("--period", given_.period, 1, UINT32_MAX, "The minutes in a round")->needs(time));
    text("--time-format", given_.time_format, "How times are spelled, as for strptime (ISO 8601)")
        ->needs(time);
    flag("--no-totals-row", given_.no_totals_row, "Take even a row that looks like the total of the others");
    flag("--allow-rounding", given_.allow_rounding,
         "Round a value with too many decimals instead of refusing it");
    csv_options();
    text("--format", given_.format, "What to write (message)")->check(CLI::IsMember({"message", "phe"}));
    text("--value", given_.value, "With --format phe: the number");
    number<int>("--exponent", given_.exponent, -host::phe::max_exponent, 0,
                "With --format phe: the power of 16 (0 or -32)");
    threads();
    output();
  }

  void add() {
    command("add", run_add, "Add messages, or python-paillier ciphertexts, into one",
            "utility.pub north.bin south.bin -o total.bin");
    key("PUB", "A public or private key");
    command_->add_option("FILE", given_.files, "Files of messages");
    number<uint32_t>("--round", given_.round, 0, UINT32_MAX, "Take this round only");
    flag("--across-rounds", given_.across_rounds, "Add messages of different rounds, as for a bill")
        ->excludes("--round");
    repeated("--each", given_.each, "Write one sum for each of these")
        ->check(CLI::IsMember({"round", "sender", "group"}));
    text("--weights", given_.weights, "A CSV file of round,weight: how often each round's messages count")
        ->needs("--across-rounds");
    text("--layout", given_.layout, "With --roster: the layout of the messages");
    text("--roster", given_.roster, "Take only these devices' authenticated messages, each once")
        ->needs("--layout")
        ->needs("--round");
    command_->get_option("--layout")->needs("--roster");
    command_
        ->add_option("--sum", given_.sums,
                     "Go on from this earlier sum, which may be the output; may be repeated")
        ->allow_extra_args(false)
        ->needs("--roster");
    text("--missing", given_.missing, "Write the names of the senders not yet in the sum to this file")
        ->needs("--roster");
    flag("--skip-bad", given_.skip_bad, "Leave out bad messages, and list them on standard error");
    threads();
    output();
  }

  void decrypt() {
    command("decrypt", run_decrypt, "Print each message's totals as CSV, or a python-paillier number",
            "utility.key --layout day.json total.bin");
    key("KEY", "The private key");
    text("FILE", given_.file, "Messages, or a python-paillier ciphertext")->required();
    text("--layout", given_.layout, "The layout of the messages");
    number<size_t>("--table-bytes", given_.table_bytes, 64, INT32_MAX,
                   "Most memory for EC-ElGamal's search table (268435456)");
    flag("--origin", given_.origin, "Put the columns round, sender and group first");
    text("--roster", given_.roster, "Show these devices' names in place of their numbers")->needs("--origin");
    flag("--skip-bad", given_.skip_bad, "Leave out what will not decrypt, and list it on standard error");
    threads();
    output();
  }

  void split() {
    command("split", run_split,
            "Deal shares of a private key to trustees, of whom only a quorum can open a sum",
            "utility.key --trustees 4 --quorum 3 --min-count 20 -o committee");
    key("KEY", "The private key");
    constexpr unsigned most = host::committee_rules::max_trustees;
    number<unsigned>("--trustees", given_.trustees, 2, most, "How many get a share")->required();
    number<unsigned>("--quorum", given_.quorum, 2, most, "How many can open a sum: more than half")
        ->required();
    number<uint32_t>("--min-count", given_.min_count, 1, UINT32_MAX,
                     "The fewest meters in a sum that may be opened")
        ->required();
    text("-o,--output", given_.output, "The folder for the shares, the journals and committee.json")
        ->required();
  }

  void approve() {
    command(
        "approve", run_approve,
        "As a trustee, check and add meters' signed messages, and write a part for each sum",
        "1.share --layout day.json --roster street.roster --round 17 --journal 1.journal day.bin -o 1.part");
    key("SHARE", "This trustee's share");
    command_->add_option("FILE", given_.files, "Files of the meters' own messages")->required();
    text("--layout", given_.layout, "The layout of the messages")->required();
    text("--roster", given_.roster, "The meters; get it from someone other than the aggregator")->required();
    number<uint32_t>("--round", given_.round, 0, UINT32_MAX, "The round to approve")->required();
    text("--journal", given_.journal, "What this trustee has approved; it came with the share")->required();
    flag("--skip-bad", given_.skip_bad,
         "Leave out bad messages and refused groups, and list them on standard error");
    threads();
    output();
  }

  void combine() {
    command("combine", run_combine,
            "Check trustees' parts, and print the totals of each sum that has a quorum",
            "committee.json --layout day.json 1.part 2.part 4.part");
    key("COMMITTEE", "The committee.json that split wrote");
    command_->add_option("PART", given_.files, "Files that approve wrote")->required();
    text("--layout", given_.layout, "The layout of the messages")->required();
    number<size_t>("--table-bytes", given_.table_bytes, 64, INT32_MAX,
                   "Most memory for EC-ElGamal's search table (268435456)");
    flag("--origin", given_.origin, "Put the columns round, sender and group first");
    flag("--skip-bad", given_.skip_bad,
         "Leave out a sum that will not decrypt, and list it on standard error");
    threads();
    output();
  }

  void inspect() {
    command("inspect", run_inspect,
            "Show what messages, a key, a layout, a roster or a CSV file hold; never a secret", "total.bin");
    text("FILE", given_.file, "The file")->required();
    csv_options();
    output();
  }

  void command(const std::string& name, void (*action)(const options&), const char* purpose,
               const char* example) {
    command_ = app_.add_subcommand(name, purpose);
    command_->footer("Example:\n  tinylimb " + name + " " + example);
    command_->callback([this, action] { chosen_ = action; });
  }

  using setter = std::function<void(const std::string&)>;

  CLI::Option* option(const char* name, const setter& set, const char* help) {
    return command_->add_option_function<std::string>(name, set, help);
  }

  template <class Target>
  CLI::Option* text(const char* name, Target& target, const char* help) {
    return option(name, [&target](const std::string& written) { target = written; }, help);
  }

  CLI::Option* repeated(const char* name, std::vector<std::string>& target, const std::string& help) {
    return command_->add_option(name, target, help + "; may be repeated")->allow_extra_args(false);
  }

  /// CLI11 would read "010" as octal, and wrap "-1" round.
  template <class Number, class Target>
  CLI::Option* number(const char* name, Target& target, int64_t least, int64_t most, const char* help) {
    const auto set = [=, &target](const std::string& written) {
      const int64_t value = parse_option(name, written, 0);
      if (value < least || value > most) {
        throw usage_error(name + (" must be within the limits of " + std::to_string(least)) + " to " +
                          std::to_string(most));
      }
      target = static_cast<Number>(value);
    };
    return option(name, set, help)->type_name("NUMBER");
  }

  CLI::Option* flag(const char* name, bool& target, const std::string& help) {
    return command_->add_flag(name, target, help);
  }
  void key(const char* name, const char* help) { text(name, given_.key, help)->required(); }
  CLI::Option* output() { return text("-o,--output", given_.output, "The file to write"); }
  void threads() {
    number<unsigned>("--threads", given_.threads, 1, limits::threads,
                     "Most threads to use (one for each core)");
  }

  void csv_options() {
    table_options& table = given_.table;
    const auto set_separator = [&table](const std::string& written) {
      table.separator = written == "tab" ? '\t' : written[0];
    };
    const auto set_mark = [&table](const std::string& written) { table.decimal_mark = written[0]; };
    option("--separator", set_separator, "Between the cells (worked out)")
        ->check(CLI::IsMember({",", ";", "|", "tab"}));
    option("--decimal-mark", set_mark, "Before the decimals (worked out)")->check(CLI::IsMember({".", ","}));
    number<uint64_t>("--header-row", table.header_row, 1, INT32_MAX, "The row of column names (worked out)");
    text("--encoding", table.encoding, "Of the text, such as windows-1251 (Unicode, or else windows-1252)");
    flag("--row-names", table.row_names,
         "Each row starts with a cell that the header lacks, as R writes them");
  }

  /// Only an earlier sum, or without a roster any file to add, may be replaced by the result.
  void check_paths() const {
    std::vector<std::string> inputs = {given_.key,    given_.layout,  given_.file,
                                       given_.roster, given_.weights, given_.journal};
    const size_t never_replaced =
        inputs.size() + (chosen_ == run_add && given_.roster.empty() ? 0 : given_.files.size());
    inputs.insert(inputs.end(), given_.files.begin(), given_.files.end());
    inputs.insert(inputs.end(), given_.sums.begin(), given_.sums.end());
    if (std::count(inputs.begin(), inputs.end(), "-") > 1)
      throw usage_error("only one file can be standard input");
    const bool named = !is_standard_output(given_.output);
    for (size_t i = 0; i < (named ? never_replaced : inputs.size()); ++i) {
      if (is_written(inputs[i], given_.output))
        throw usage_error((named ? given_.output : "standard output") +
                          ": is also an input, so it is not written over");
    }
    if (given_.missing.empty()) return;
    if (is_same_output(given_.missing, given_.output))
      throw usage_error("--missing and the sum need a file each");
    for (const std::string& path : inputs) {
      if (is_written(path, given_.missing))
        throw usage_error(given_.missing + ": is also an input, so it is not written over");
    }
  }

  CLI::App app_{"Keys, firmware headers and encrypted sums for private metering.", "tinylimb"};
  CLI::App* command_ = nullptr;  // the one being declared
  options given_;
  void (*chosen_)(const options&) = nullptr;
};

int report(const std::exception& error, exit_code code) {
  std::fprintf(stderr, "tinylimb: %s\n", printable(error.what()).c_str());
  if (code == exit_bad_usage) std::fputs("Run with --help for the usage.\n", stderr);
  return code;
}

}  // namespace
}  // namespace tinylimb::cli

int main(int argc, char** argv) {
  using namespace tinylimb::cli;
  try {
    reserve_standard_descriptors();
    grammar().run(argc, argv);
    return 0;
  } catch (const refusal& error) {
    return report(error, exit_bad_data);
  } catch (const usage_error& error) {
    return report(error, exit_bad_usage);
  } catch (const std::bad_alloc&) {
    return report(std::runtime_error("out of memory: allow more, or lower --threads or --table-bytes"),
                  exit_system);
  } catch (const std::exception& error) {
    return report(error, exit_system);
  }
}
