sgs.skill("ricochet"):on("card_used", {
  card = "slash",
  discard = 1,
  targets = {
    where = function(me, target, _, use)
      return not use.targets:contains(target)
        and me:can_use(use.card, target, { ignore_range = true })
        and use.targets:any(function(struck)
          return struck:distance_to(target) == 1
        end)
    end,
  },
  run = function(_, use, choice)
    use:add_target(choice.target)
  end,
})
