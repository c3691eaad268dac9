resource "random_pet" "network" {
  keepers = { cidr = "10.0.0.0/16" }
}

resource "random_pet" "subnet" {
  keepers = { network = random_pet.network.id }
}

resource "random_pet" "server" {
  keepers = { subnet = random_pet.subnet.id }
}

resource "terraform_data" "dns" {
  input = random_pet.server.id
}

resource "terraform_data" "monitor" {
  input      = "every minute"
  depends_on = [random_pet.network]
}
