local duoshi = sgs.skill("duoshi")

duoshi:convert({
  into = "await_exhausted",
  cards = { color = "red", from = "hand" },
  at_will = true,
  limit = { count = duoshi.params.uses, per = "phase" },
})
