#pragma once

#include <string>
#include <string_view>

namespace tfloupe {

/// `hashicorp/aws`, from any way that a plan, state or schema names the provider. The registry's host is left out,
/// since Terraform, OpenTofu and mirrors serve one provider under several. Just `aws` where the input is older than
/// namespaces.
std::string providerSource(std::string_view provider);

/// Whether a schema of the provider `source` describes `wanted`. Both come from `providerSource`.
bool describesProvider(std::string_view source, std::string_view wanted);

/// Lower-case letters and digits only: what a CloudFormation name and awscc's spelling of it have in common.
std::string looseName(std::string_view name);

} // namespace tfloupe
