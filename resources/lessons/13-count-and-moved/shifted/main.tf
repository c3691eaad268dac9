locals {
  users = ["ann", "cy"]
}

resource "random_pet" "user" {
  count  = length(local.users)
  prefix = local.users[count.index]
}
