#pragma once

#include "core/value/text.h"
#include "core/value/value.h"

// What looks like a credential, though nothing marks it.
namespace tfloupe {

/// `OAuthToken`, `db_password`, `secretAccessKey`; not `secret_id` or `password_length`.
bool isCredentialName(std::string_view name);

/// The member `name` of `object` is named so, or is the `value` beside a `name` or `key` that is.
bool isCredentialMember(const Value& object, std::string_view name);

/// Under a credential's name, this could be one: not a flag, a count or the address of a secret kept elsewhere.
bool couldBeCredential(const Value& value);

/// The `****` that an API returns in place of what it stores.
bool isApiMask(const Value& value);

/// In free text: what follows `password=` and the like, a URL's password, a private key's body.
std::vector<TextRange> suspectedRanges(std::string_view text);

/// A quick look at undecoded JSON. False means that none of the above is in there.
bool mentionsCredentials(std::string_view json);

} // namespace tfloupe
