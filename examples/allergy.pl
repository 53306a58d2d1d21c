% Five meals, of which two were followed by an allergic reaction.
%
% ?- allergy(_Language, _Examples), version_space(_Language, _Examples, U, L).
% U = [[almada, any(), any(), cheap]], L = [[almada, any(), any(), cheap]].

allergy([ place:[almada, demarco, sedes],
          meal:[breakfast, lunch, dinner],
          day:[monday, tuesday, wednesday, thursday, friday, saturday, sunday],
          cost:[cheap, expensive]
        ],
        [ +[almada, breakfast, friday, cheap],
          -[demarco, lunch, friday, expensive],
          +[almada, lunch, saturday, cheap],
          -[sedes, breakfast, sunday, cheap],
          -[almada, breakfast, sunday, expensive]
        ]).
