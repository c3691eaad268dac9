resource "terraform_data" "owner" {
  for_each = { blue = "bea", green = "gil" }
  input    = each.value
}

resource "terraform_data" "size" {
  input = 3
}

resource "terraform_data" "zone" {
  input = "z-new"
}

resource "terraform_data" "extra" {
  input = "teal"
}

resource "terraform_data" "enabled" {
  input = false
}

resource "terraform_data" "seed" {
  input = "s2"
}

resource "terraform_data" "node" {
  count            = 3
  triggers_replace = ["a", "b2", "c"][count.index]
}

resource "terraform_data" "disk" {
  count            = length(terraform_data.node)
  triggers_replace = element(terraform_data.node[*].id, count.index)
}

resource "terraform_data" "neighbour" {
  count = 3
  input = terraform_data.node[(count.index + 1) % 3].id
}

resource "terraform_data" "by_name" {
  for_each = { for i, n in terraform_data.node : "n${i}" => n }
  input    = each.value.id
}

resource "terraform_data" "zipped" {
  input = zipmap(["x", "y", "z"], terraform_data.disk.*.id)["y"]
}

resource "terraform_data" "worker" {
  count = terraform_data.size.input
  input = count.index
}

resource "terraform_data" "pool" {
  input = terraform_data.worker[*].id
}

resource "terraform_data" "shadow" {
  count = length(terraform_data.worker)
  input = terraform_data.worker[count.index].id
}

resource "terraform_data" "optional" {
  count = terraform_data.enabled.input ? 1 : 0
}

resource "terraform_data" "uses_optional" {
  input = one(terraform_data.optional[*].id)
}

resource "terraform_data" "label" {
  for_each = toset([terraform_data.zone.input, terraform_data.extra.input, "kept"])
  input    = each.value
}

resource "terraform_data" "chained" {
  for_each = terraform_data.label
  input    = each.value.id
}

resource "terraform_data" "listed" {
  for_each = toset(["old", "added"])
  input    = terraform_data.node[1].id
}

module "site" {
  source   = "./modules/site"
  for_each = terraform_data.owner
  site     = { owner = each.value.input, zones = each.key == "blue" ? [terraform_data.zone.input] : [] }
}

module "spare" {
  source   = "./modules/site"
  for_each = toset([terraform_data.extra.input])
  site     = { owner = "nobody" }
}

module "pair" {
  source = "./modules/pair"
  seed   = terraform_data.seed.input
  back   = terraform_data.between.id
}

resource "terraform_data" "between" {
  triggers_replace = module.pair.first
}

resource "terraform_data" "monitor" {
  for_each = terraform_data.owner
  input    = module.site[each.key].id
}

resource "terraform_data" "green_only" {
  input = module.site["green"].id
}

resource "terraform_data" "all_sites" {
  input = [for site in module.site : site.id]
}

resource "terraform_data" "ports" {
  input = [values(module.site)[*].port, module.pair.second]
}
