sgs.skill("luanji"):convert({ into = "archery_attack", cards = { count = 2, from = "hand", same = "suit" } })
