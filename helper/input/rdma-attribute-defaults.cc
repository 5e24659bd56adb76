// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-attribute-defaults.h"

#include "rdma-quantity.h"
#include "rdma-suggest.h"
#include "rdma-user-text.h"

#include "ns3/boolean.h"
#include "ns3/data-rate.h"
#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-time.h"
#include "ns3/uinteger.h"

#include <boost/algorithm/string.hpp>

namespace ns3::rdma
{

namespace
{

std::vector<std::string>
GetOwnAttributeNames()
{
    std::vector<std::string> names;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        for (size_t j = 0; type.GetGroupName() == "Rdma" && j < type.GetAttributeN(); ++j)
        {
            names.push_back(type.GetAttributeFullName(j));
        }
    }
    return names;
}

/// ns-3's own parsers abort on some mistakes and misread others, such as -1 for a size.
Ptr<AttributeValue>
Parse(const std::string& text, Ptr<const AttributeChecker> checker)
{
    // ns-3.37 leaves the namespace out of some of these names.
    const std::string kind = boost::erase_first_copy(checker->GetValueTypeName(), "ns3::");
    if (kind == "TimeValue")
    {
        const bool negative = boost::starts_with(text, "-");
        const Time time = ToTime(ParseTime(text.substr(negative)));
        return Create<TimeValue>(negative ? Time() - time : time);
    }
    if (kind == "DataRateValue")
    {
        return Create<DataRateValue>(DataRate(ParseRate(text)));
    }
    if (kind == "UintegerValue")
    {
        return Create<UintegerValue>(ParseBytes(text));
    }
    if (kind == "IntegerValue")
    {
        return Create<IntegerValue>(
            text == "-1" ? -1
                         : static_cast<int64_t>(std::min<uint64_t>(ParseBytes(text), INT64_MAX)));
    }
    if (kind == "DoubleValue")
    {
        return Create<DoubleValue>(ParseNumber(text));
    }
    if (kind == "BooleanValue")
    {
        return Create<BooleanValue>(ParseSwitch(text));
    }
    if (kind == "TypeIdValue" || kind == "PointerValue")
    {
        CheckClassName(text.substr(0, text.find('[')));
    }
    if (boost::starts_with(kind, "EnumValue"))
    {
        std::vector<std::string> choices;
        boost::split(choices, checker->GetUnderlyingTypeInformation(), boost::is_any_of("|"));
        if (std::find(choices.begin(), choices.end(), text) == choices.end())
        {
            throw InputError("unknown value " + QuoteInput(text) + SuggestName(text, choices));
        }
    }
    Ptr<AttributeValue> value = checker->Create();
    return value->DeserializeFromString(text, checker) ? value : nullptr;
}

} // namespace

void
CheckClassName(const std::string& name)
{
    if (TypeId type; TypeId::LookupByNameFailSafe(name, &type))
    {
        return;
    }
    std::vector<std::string> names(TypeId::GetRegisteredN());
    for (size_t i = 0; i < names.size(); ++i)
    {
        names[i] = TypeId::GetRegistered(i).GetName();
    }
    throw InputError("there is no class " + QuoteInput(name) + SuggestName(name, names));
}

bool
ParseSwitch(const std::string& text)
{
    static const std::map<std::string, bool> words{{"true", true},
                                                   {"1", true},
                                                   {"on", true},
                                                   {"yes", true},
                                                   {"false", false},
                                                   {"0", false},
                                                   {"off", false},
                                                   {"no", false}};
    const auto word = words.find(FoldCase(text));
    if (word == words.end())
    {
        throw InputError(QuoteInput(text) + " is neither true nor false");
    }
    return word->second;
}

AttributeDefaults::~AttributeDefaults()
{
    for (auto original = m_originals.rbegin(); original != m_originals.rend(); ++original)
    {
        original->type.SetAttributeInitialValue(original->index, original->value);
    }
}

void
AttributeDefaults::Set(const std::string& name, const std::string& text)
{
    TypeId type;
    const bool known = TypeId::LookupByNameFailSafe(name.substr(0, name.rfind("::")), &type);
    for (size_t i = 0; known && i < type.GetAttributeN(); ++i)
    {
        if (type.GetAttributeFullName(i) != name)
        {
            continue;
        }
        const TypeId::AttributeInformation attribute = type.GetAttribute(i);
        AtPlace(name, [&] {
            const Ptr<AttributeValue> value = Parse(text, attribute.checker);
            if (!value || !attribute.checker->Check(*value))
            {
                throw InputError(QuoteInput(text) + " is out of range (" +
                                 attribute.checker->GetUnderlyingTypeInformation() + ")");
            }
            m_originals.push_back({type, i, attribute.initialValue});
            type.SetAttributeInitialValue(i, value);
        });
        return;
    }
    throw InputError("unknown attribute " + QuoteInput(name) +
                     SuggestName(name, GetOwnAttributeNames()));
}

void
ListAttributes(const Object& object, std::map<std::string, std::string>& values)
{
    const TypeId type = object.GetInstanceTypeId();
    for (size_t i = 0; i < type.GetAttributeN(); ++i)
    {
        const TypeId::AttributeInformation attribute = type.GetAttribute(i);
        const Ptr<AttributeValue> value = attribute.checker->Create();
        if (attribute.checker->GetValueTypeName() != "ns3::PointerValue" &&
            attribute.accessor->Get(&object, *value))
        {
            values[type.GetAttributeFullName(i)] = value->SerializeToString(attribute.checker);
        }
    }
}

} // namespace ns3::rdma
