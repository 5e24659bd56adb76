// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LINE_FIELDS_H
#define RDMA_LINE_FIELDS_H

#include <string>
#include <string_view>
#include <vector>

namespace ns3::rdma
{

/**
 * Split a line as TextReader describes.
 * @param[out] fields views into @p line, without quotes, comments or empty fields at the end
 * @throw InputError for more fields than a list of every node has
 */
void SplitLineFields(std::string_view line, std::vector<std::string_view>& fields);

/// Split a line at each @p delimiter and nowhere else, and strip spaces and quotes from the fields.
void SplitLineAt(std::string_view line, char delimiter, std::vector<std::string_view>& fields);

/// @return whether @p field is meant as a number, like 5us or NaN, and is not a word or a date
bool LooksLikeNumber(std::string_view field);

/// @return @p field with a decimal point for its comma, unless that could separate thousands
std::string ReplaceDecimalComma(std::string_view field);

} // namespace ns3::rdma

#endif // RDMA_LINE_FIELDS_H
