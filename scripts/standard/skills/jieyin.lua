sgs.skill("jieyin"):active({
  limit = "phase",
  discard = { count = 2, from = "hand" },
  targets = {
    others = true,
    where = function(_, target)
      return target.gender == "male" and target.wounded
    end,
  },
  run = function(me, choice)
    me:recover(1)
    choice.target:recover(1)
  end,
})
