removed {
  from = random_pet.user

  lifecycle {
    destroy = false
  }
}
