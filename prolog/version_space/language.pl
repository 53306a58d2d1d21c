:- module(vs_language,
          [ top/2,                      % +Language, -Top
            consistent/3,               % +Language, +Example, +Hypothesis
            more_general/3,             % +Language, +General, +Specific
            generalisation/4,           % +Language, +Hypothesis, +Instance, -General
            specialisation/5,           % +Language, +S, +Hypothesis, +Instance, -Specific
            step_down/5                 % +Language, +S, +Hypothesis, +Instance, -Specific
          ]).

/** <module> The few relations that make a hypothesis language

A *language* is Module:Data, where Module, a file in languages/, defines:

  - top(+Data, -Top)
  - covers(+Data, +Hypothesis, +Example)
    The example has its sign, as a missing value is read in the hypothesis's favour.
  - more_general(+Data, +General, +Specific)
    Also true of equals.
  - generalisation(+Data, +Hypothesis, +Instance, -General)
    The minimal generalisations of Hypothesis, perhaps none(), that cover Instance.
  - step_down(+Data, +S, +Hypothesis, +Instance, -Specific)
    Specialisations of Hypothesis, with all the most general that exclude Instance
    among them. Those that are above no member of S may be left out.

The hypothesis none() covers nothing, and is below all. It is dealt with here.
What else a language needs, in order to have spaces, is in space.pl.

A language may define least_step(+Data, +Hypothesis, +Instance, -Specific), for just
the most general specialisations that exclude Instance, and the index of order.pl.
*/

%!  top(+Language, -Top) is det.

top(Module:Data, Top) :-
    Module:top(Data, Top).

%!  consistent(+Language, +Example, +Hypothesis) is semidet.

consistent(Module:Data, Example, Hypothesis) :-
    (   Hypothesis \== none(),
        Module:covers(Data, Hypothesis, Example)
    ->  Example = +_
    ;   Example = -_
    ).

%!  more_general(+Language, +General, +Specific) is semidet.

more_general(Module:Data, General, Specific) :-
    (   Specific == none()
    ->  true
    ;   General \== none(),
        \+ \+ Module:more_general(Data, General, Specific)
    ).

%!  generalisation(+Language, +Hypothesis, +Instance, -General) is nondet.

generalisation(Module:Data, Hypothesis, Instance, General) :-
    Module:generalisation(Data, Hypothesis, Instance, General).

%!  specialisation(+Language, +S, +Hypothesis, +Instance, -Specific) is multi.
%
%   Specific is a step down that excludes Instance; none() if there is no other.

specialisation(Language, S, Hypothesis, Instance, Specific) :-
    (   step_down(Language, S, Hypothesis, Instance, Specific),
        consistent(Language, -Instance, Specific)
    *-> true
    ;   Specific = none()
    ).

%!  step_down(+Language, +S, +Hypothesis, +Instance, -Specific) is nondet.

step_down(Module:Data, S, Hypothesis, Instance, Specific) :-
    Module:step_down(Data, S, Hypothesis, Instance, Specific).
