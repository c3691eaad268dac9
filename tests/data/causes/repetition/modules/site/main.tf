variable "site" {
  type = object({ owner = string, port = optional(number, 80), zones = optional(set(string), []) })
}

resource "terraform_data" "server" {
  triggers_replace = "${var.site.owner}:${var.site.port}"
}

resource "terraform_data" "zone" {
  for_each = var.site.zones
  input    = each.key
}

resource "terraform_data" "fixed" {
  input = var.site.port
}

output "id" {
  value = terraform_data.server.id
}

output "port" {
  value = terraform_data.fixed.output
}
