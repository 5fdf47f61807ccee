#include "image.hpp"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "files.hpp"

namespace sim {
namespace {

// The AVR linker keeps its address spaces apart by these offsets.
constexpr uint64_t avr_ram_offset = 0x800000;
constexpr uint64_t avr_eeprom_offset = 0x810000;

// Not data, but room that the linker was told to leave.
constexpr std::string_view stack_reserve = ".stack_that_tinylimb_needs";

bool is_eeprom(uint64_t address, const chip& target) {
  return target.core == cpu::avr && address >= avr_eeprom_offset;
}

std::string demangle(const char* name) {
  if (std::string(name).rfind("_Z", 0) != 0) return name;
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(name, nullptr, nullptr, nullptr), &std::free);
  return plain ? plain.get() : name;
}

void load_segments(image& into, Elf* elf, const std::string& file, const chip& target) {
  GElf_Phdr segment;
  for (int i = 0; gelf_getphdr(elf, i, &segment) != nullptr; ++i) {
    if (segment.p_type != PT_LOAD || segment.p_filesz == 0 || is_eeprom(segment.p_paddr, target)) continue;
    const uint64_t end = segment.p_paddr + segment.p_filesz;
    if (segment.p_offset + segment.p_filesz > file.size()) throw std::runtime_error("the image is truncated");
    if (segment.p_paddr < target.flash_start || end > target.flash_end) {
      throw std::runtime_error(std::string("the image does not fit the flash of the ") + target.name);
    }
    std::copy_n(&file[segment.p_offset], segment.p_filesz, &into.flash[segment.p_paddr]);
    into.flash_used_end = std::max(into.flash_used_end, static_cast<uint32_t>(end));
  }
}

void count_section(image& into, const GElf_Shdr& section, const chip& target) {
  if ((section.sh_flags & SHF_ALLOC) == 0 || section.sh_size == 0 || is_eeprom(section.sh_addr, target))
    return;
  const auto size = static_cast<uint32_t>(section.sh_size);
  if (section.sh_type != SHT_NOBITS) into.flash_bytes += size;
  if (section.sh_addr >= target.flash_start && section.sh_addr < target.flash_end) return;

  const uint64_t start = section.sh_addr - (target.core == cpu::avr ? avr_ram_offset : 0);
  if (start < target.ram_start || start + size > target.ram_end) {
    throw std::runtime_error(std::string("static data does not fit the RAM of the ") + target.name);
  }
  into.static_bytes += size;
  into.static_end = std::max(into.static_end, static_cast<uint32_t>(start + size));
}

void read_symbols(image& into, Elf* elf, Elf_Scn* table, const GElf_Shdr& section) {
  Elf_Data* data = elf_getdata(table, nullptr);
  GElf_Sym symbol;
  for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    const char* name = elf_strptr(elf, section.sh_link, symbol.st_name);
    if (name == nullptr) continue;
    const auto address = static_cast<uint32_t>(symbol.st_value) & ~1U;  // bit 0 marks Thumb code
    if (std::string(name) == "_exit") into.exit_address = address;
    if (std::string(name) == "abort") into.abort_address = address;
    // libgcc's assembly routines have a size but no type.
    const int type = GELF_ST_TYPE(symbol.st_info);
    if (type == STT_FUNC || (type == STT_NOTYPE && symbol.st_size != 0))
      into.functions[address] = demangle(name);
  }
}

}  // namespace

image::image(const std::string& path, const chip& target)
    : flash(target.flash_end, 0xff), static_end(target.ram_start) {
  std::string file = read_file(path);
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(file.data(), file.size()), &elf_end);
  GElf_Ehdr header;
  if (gelf_getehdr(elf.get(), &header) == nullptr || header.e_type != ET_EXEC ||
      header.e_machine != (target.core == cpu::avr ? EM_AVR
                           : is_cortex_m(target)   ? EM_ARM
                                                   : EM_MSP430)) {
    throw std::runtime_error(path + " is not an ELF executable for the " + target.name);
  }
  load_segments(*this, elf.get(), file, target);
  for (Elf_Scn* at = elf_nextscn(elf.get(), nullptr); at != nullptr; at = elf_nextscn(elf.get(), at)) {
    GElf_Shdr section;
    if (gelf_getshdr(at, &section) == nullptr) throw std::runtime_error(path + " is damaged");
    const char* const name = elf_strptr(elf.get(), header.e_shstrndx, section.sh_name);
    if (name == nullptr || name != stack_reserve) count_section(*this, section, target);
    if (section.sh_type == SHT_SYMTAB) read_symbols(*this, elf.get(), at, section);
  }
}

std::string image::function_at(uint32_t address) const {
  const auto after = functions.upper_bound(address);
  return after == functions.begin() ? "(start-up)" : std::prev(after)->second;
}

}  // namespace sim
