// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_USER_TEXT_H
#define RDMA_USER_TEXT_H

#include <string>
#include <string_view>

namespace ns3::rdma
{

/// @return @p text with A to Z in lower case, whatever the locale
std::string FoldCase(std::string_view text);

/// @return a user's @p text in quotes, shortened and without control characters, for a message
std::string QuoteInput(std::string_view text);

} // namespace ns3::rdma

#endif // RDMA_USER_TEXT_H
