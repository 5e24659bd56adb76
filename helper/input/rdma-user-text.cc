// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-user-text.h"

#include <algorithm>
#include <locale>

namespace ns3::rdma
{

std::string
FoldCase(std::string_view text)
{
    static const auto& letters = std::use_facet<std::ctype<char>>(std::locale::classic());
    std::string folded(text);
    letters.tolower(folded.data(), folded.data() + folded.size());
    return folded;
}

std::string
QuoteInput(std::string_view text)
{
    constexpr size_t LONGEST = 120;
    size_t length = std::min(text.size(), LONGEST);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
    {
        --length; // Do not cut a UTF-8 character in two.
    }
    std::string shown(text.substr(0, length));
    std::replace(shown.begin(), shown.end(), '\t', ' ');
    std::replace_if(
        shown.begin(),
        shown.end(),
        [](unsigned char c) { return c < ' ' || c == 0x7f; },
        '?');
    return "'" + shown + (length < text.size() ? "...'" : "'");
}

} // namespace ns3::rdma
