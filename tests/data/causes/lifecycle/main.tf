resource "terraform_data" "version" {
  input = "2.0"
}

resource "terraform_data" "key" {
  triggers_replace = "k2"
}

resource "terraform_data" "broken" {
  input = "b"
}

resource "terraform_data" "shard" {
  count = 2
  input = ["s0", "s1-new"][count.index]
}

resource "terraform_data" "path" {
  input = "b.txt"
}

resource "terraform_data" "on_update" {
  lifecycle {
    replace_triggered_by = [terraform_data.version]
  }
}

resource "terraform_data" "on_id" {
  lifecycle {
    replace_triggered_by = [terraform_data.version.id, terraform_data.key.id]
  }
}

resource "terraform_data" "on_own_shard" {
  count = 2
  lifecycle {
    replace_triggered_by = [terraform_data.shard[count.index]]
  }
}

resource "terraform_data" "on_any_shard" {
  input = "note-two"
  lifecycle {
    replace_triggered_by = [terraform_data.shard]
  }
}

resource "terraform_data" "after_any" {
  input = terraform_data.on_any_shard.id
}

resource "terraform_data" "ignoring" {
  input            = terraform_data.version.input
  triggers_replace = terraform_data.key.id
  lifecycle {
    ignore_changes = [input]
  }
}

resource "terraform_data" "tainted_too" {
  input = terraform_data.version.input
}

resource "terraform_data" "after_taint" {
  input = terraform_data.tainted_too.id
}

resource "terraform_data" "mends" {
  input = terraform_data.broken.output
}

resource "local_file" "note" {
  filename = "note.txt"
  content  = "hello"
}

resource "terraform_data" "after_drift" {
  input = local_file.note.id
}

data "local_file" "waits" {
  filename   = "edits.json"
  depends_on = [terraform_data.key]
}

resource "terraform_data" "after_wait" {
  input = data.local_file.waits.content_md5
}

data "local_file" "names_it" {
  filename = terraform_data.version.id == "" ? "" : "edits.json"
}

locals {
  path = terraform_data.path.input
}

data "local_file" "read_now" {
  filename = local.path
}

resource "terraform_data" "after_read" {
  input = data.local_file.read_now.content
}

module "reader" {
  source     = "./modules/reader"
  depends_on = [terraform_data.shard]
}

resource "terraform_data" "secret" {
  input = sensitive({ CANARY_key = "CANARY_value_two" })
}

resource "terraform_data" "after_secret" {
  input = { for k, v in terraform_data.secret.input : k => v }
}
