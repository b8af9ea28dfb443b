sgs.skill("heg_lijian"):active({
  limit = "phase",
  discard = 1,
  targets = {
    count = 2,
    others = true,
    gender = "male",
    where = function(_, target, choice)
      return not choice.target or choice.target:can_use("duel", target)
    end,
  },
  run = function(_, choice)
    choice.target:use_card("duel", choice.targets[2])
  end,
})
