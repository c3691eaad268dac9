locals {
  users = ["ann", "cy"]
}

resource "random_pet" "user" {
  for_each = toset(local.users)
  prefix   = each.key
}

moved {
  from = random_pet.user[0]
  to   = random_pet.user["ann"]
}

moved {
  from = random_pet.user[2]
  to   = random_pet.user["cy"]
}
