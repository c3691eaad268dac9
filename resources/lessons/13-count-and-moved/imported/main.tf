locals {
  users = ["ann", "bob", "cy"]
}

resource "random_pet" "user" {
  count  = length(local.users)
  prefix = local.users[count.index]
}

resource "random_integer" "port" {
  min = 8000
  max = 8999
}

import {
  to = random_integer.port
  id = "8080,8000,8999"
}
