:- module(vs_verdicts,
          [ problem_verdict/3,          % +Problem, +Values, -Verdict
            splits/2                    % +Problem, +Values
          ]).
:- use_module('../search/specific', [some_covers/2, some_misses/2]).
:- autoload(library(apply), [maplist/3]).

/** <module> What a space says of an instance, without G or a count

Among Values, `?` is missing, and any() is a value that only the top covers.
*/

%!  problem_verdict(+Problem, +Values, -Verdict) is det.

problem_verdict(Problem, Values, Verdict) :-
    (   \+ some_covers(Problem, Values)
    ->  Verdict = negative
    ;   some_misses(Problem, Values)
    ->  Verdict = unknown
    ;   Verdict = positive
    ).

%!  splits(+Problem, +Values) is semidet.
%
%   True when some hypothesis must cover Values, but not all.

splits(Problem, Values) :-
    some_misses(Problem, Values),
    maplist(for_certain, Values, Certain),
    some_covers(Problem, Certain).

for_certain(Value, Certain) :-
    ( Value == (?) -> Certain = any() ; Certain = Value ).
