:- module(vs_find_s,
          [ follow/4                    % +Algorithm, +Language, +Examples, -Hypothesis
          ]).
:- use_module(language).
:- autoload(order, [add_maximal/4]).
:- autoload(library(apply), [include/3]).
:- autoload(library(lists), [member/2]).

/** <module> Find-S (Mitchell's table 2.3) and its dual

Each follows one hypothesis, looks at one kind of example, and so may be wrong
about the other kind.
*/

%!  follow(+Algorithm, +Language, +Examples, -Hypothesis) is multi.
%
%   Hypothesis is each distinct result of `find_s`, which generalises none()
%   minimally at each positive that it misses, or of `dual_find_s`, which
%   specialises the top minimally at each negative that it covers.

follow(Algorithm, L, Examples, Hypothesis) :-
    start(Algorithm, L, Sign, Start),
    include(subsumes_term(Sign), Examples, Own),
    trie_new(Seen),
    follow(Own, L, Seen, Start, Found),
    Hypothesis = Found.

start(find_s, _, +_, none()).
start(dual_find_s, L, -_, Top) :-
    top(L, Top).

% A revision stays right about the examples before it, so it is followed only once.
follow([], _, _, H, H).
follow([Example|Examples], L, Seen, H0, H) :-
    (   consistent(L, Example, H0)
    ->  H1 = H0
    ;   revision(Example, L, H0, H1),
        variant_sha1(H1, Key),
        trie_insert(Seen, Key)
    ),
    follow(Examples, L, Seen, H1, H).

revision(+D, L, H0, H) :-
    generalisation(L, H0, D, H).
revision(-D, Module:Data, H0, H) :-
    (   current_predicate(Module:least_step/4)
    ->  ( Module:least_step(Data, H0, D, H) *-> true ; H = none() )
    ;   findall(Specific, specialisation(Module:Data, [none()], H0, D, Specific), Steps),
        add_maximal(Module:Data, Steps, [], Minimal),
        member(H, Minimal)
    ).
