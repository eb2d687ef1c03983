#include <cstddef>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

// Whether a file may hold a character; true too if the file cannot be read to its end.
// [[Rcpp::export(rng = false)]]
bool core_may_hold(const std::string& path, const std::string& sign) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> chunk(std::size_t{1} << 16);
  while (file) {
    file.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
    const std::string_view text(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (text.find(sign) != std::string_view::npos) return true;
  }
  return !file.eof();
}
