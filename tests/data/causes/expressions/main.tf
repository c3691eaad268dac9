resource "terraform_data" "name" {
  input = "store"
}

resource "terraform_data" "zone" {
  input = "eu-west"
}

resource "terraform_data" "key" {
  triggers_replace = "k2"
}

resource "terraform_data" "steady" {
  input = "same"
}

resource "terraform_data" "settings" {
  input = { size = 4, colour = "red", tier = "gold" }
}

resource "terraform_data" "flag" {
  input = true
}

locals {
  all    = { name = terraform_data.name.input, zone = terraform_data.zone.input, key = terraform_data.key.id, steady = terraform_data.steady.output }
  merged = merge(local.all, { zone = "fixed" })
  rows   = flatten([for k, v in local.all : [{ k = k, v = v }]])
}

resource "terraform_data" "picked" {
  input = lookup(local.all, "zone", "none")
}

resource "terraform_data" "overridden" {
  input = [local.merged.zone, local.merged.name]
}

resource "terraform_data" "branch" {
  input = terraform_data.steady.input == "same" ? terraform_data.zone.input : terraform_data.name.input
}

resource "terraform_data" "switch" {
  input = terraform_data.flag.input ? "on" : "off"
}

resource "terraform_data" "same_branch" {
  input = terraform_data.name.input != "" ? terraform_data.zone.input : "none"
}

resource "terraform_data" "same_prefix" {
  input = "${substr(terraform_data.zone.input, 0, 2)}-${terraform_data.name.input}"
}

resource "terraform_data" "same_length" {
  input = "${length(terraform_data.settings.input)}-edition2"
}

resource "terraform_data" "one_member" {
  input = "${terraform_data.settings.input.colour}-${terraform_data.zone.input}"
}

resource "terraform_data" "sized" {
  input = terraform_data.settings.input.size * 2 + 1
}

resource "terraform_data" "both_in_text" {
  input = "${terraform_data.name.input}-v2"
}

resource "terraform_data" "both_unknown" {
  input = "${terraform_data.key.id}/second"
}

resource "terraform_data" "both_in_map" {
  input = { key = terraform_data.key.id, limit = 20 }
}

resource "terraform_data" "both_in_json" {
  input = jsonencode({ name = terraform_data.name.input, retries = 5 })
}

resource "terraform_data" "both_apart" {
  input            = "own-two"
  triggers_replace = terraform_data.key.id
}

resource "terraform_data" "reads_id" {
  input = terraform_data.both_apart.id
}

resource "terraform_data" "reads_input" {
  input = terraform_data.both_apart.input
}

resource "terraform_data" "reads_output" {
  input = terraform_data.both_apart.output
}

resource "terraform_data" "reads_limit" {
  input = terraform_data.both_in_map.input.limit
}

resource "terraform_data" "filtered" {
  input = [for row in local.rows : upper(row.v) if row.k == "zone"]
}

resource "terraform_data" "hashed" {
  input = base64sha256(terraform_data.name.input)
}

resource "terraform_data" "tried" {
  input = try(terraform_data.settings.input.missing, terraform_data.zone.input, terraform_data.name.input)
}

resource "terraform_data" "templated" {
  input = <<-END
    %{for part in [terraform_data.name.input, terraform_data.steady.input]~}
    host ${part}
    %{endfor~}
  END
}

resource "terraform_data" "key_removed" {
  input = { name = terraform_data.name.input }
}

resource "terraform_data" "argument_removed" {
  triggers_replace = terraform_data.key.id # alone
}

output "greeting" {
  value = format("%s in %s", terraform_data.name.input, terraform_data.steady.input)
}

output "key" {
  value = local.all.key
}
